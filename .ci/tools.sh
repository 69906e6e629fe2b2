# Installs what `.ci/run` needs besides Rust, unless it is there already.

TOOLS="$PWD/target/tools"
export PATH="$PATH:$TOOLS/bin"

# For builds whose results are checked, and not their speed. Few dependencies repay optimising.
QUICK_RELEASE=(
    --config 'profile.release.opt-level=2'
    --config 'profile.release.package."*".opt-level=0'
    --config 'profile.release.package.batsat.opt-level=2'
    --config 'profile.release.package.rand_xoshiro.opt-level=2'
    --config 'profile.release.package.serde_json.opt-level=2'
)

install_formatter_and_linter() {
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
}

install_system_tools() {
    local missing=()
    command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium)
    command -v qpdf >/dev/null || missing+=(qpdf)
    command -v pdftotext >/dev/null || missing+=(poppler-utils)
    command -v script >/dev/null || missing+=(bsdutils)
    command -v npm >/dev/null || missing+=(nodejs npm)
    python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
    if ((${#missing[@]})); then
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
}

# These tools run for seconds, and would take many minutes to optimise.
install_unoptimised() {
    cargo install --quiet --debug --root "$TOOLS" \
        --config 'profile.dev.debug=false' --config 'profile.dev.package."*".opt-level=0' "$@"
}

install_semver_checks() {
    command -v cargo-semver-checks >/dev/null || install_unoptimised --locked cargo-semver-checks
}

# It must have the version of wasm-bindgen in the lock file.
install_wasm_runner() {
    local version
    version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
    install_unoptimised wasm-bindgen-cli --version "$version" --no-default-features \
        --bin wasm-bindgen-test-runner
    export PATH="$TOOLS/bin:$PATH"
}

# Makes `cargo` that of the package's `rust-version`, from rustup or else from conda-forge.
use_oldest_rust() {
    local version
    version="$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml).0"
    if [[ ! -d "$TOOLS/rust-$version" ]] &&
        timeout 180 rustup toolchain install "$version" --profile minimal \
            --component clippy --target wasm32-unknown-unknown --no-self-update 2>/dev/null; then
        export RUSTUP_TOOLCHAIN="$version"
    else
        [[ -d "$TOOLS/rust-$version" ]] ||
            micromamba create --yes --quiet --prefix "$TOOLS/rust-$version" --channel conda-forge \
                "rust=$version" "rust-std-wasm32-unknown-unknown=$version"
        export PATH="$TOOLS/rust-$version/bin:$PATH"
    fi
    rustc --version | grep -F "rustc $version"
}
