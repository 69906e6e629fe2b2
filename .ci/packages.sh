# The checks of the Python and JavaScript packages, and of the app. NONETTO_COMMAND names the command to compare with.

# Installs one form of the Python package outside the checkout, and runs the README's example there.
install_afresh() {
    local fresh
    fresh=$(mktemp -d)
    python3 -m venv "$fresh"
    # These builds share the wheel's dependencies, and are optimised no more than an example needs.
    MATURIN_PEP517_ARGS="${QUICK_RELEASE[*]@Q} --config profile.release.opt-level=0" \
        "$fresh/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir pytest "$1"
    "$fresh/bin/pytest" --quiet -k "README or programs" bindings/python/tests/test_manual.py
    rm -r "$fresh"
}

test_python() {
    export CARGO_TARGET_DIR="$PWD/target/python"
    python3 -m venv "$TOOLS/python"
    export PATH="$TOOLS/python/bin:$PATH"
    pip install --quiet --upgrade pip
    pip install --quiet --group dev
    ruff format --check
    ruff check
    mypy
    rm -rf target/wheels
    maturin build --release "${QUICK_RELEASE[@]}" --out target/wheels
    maturin sdist --out target/wheels
    pip install --quiet --force-reinstall --no-deps target/wheels/*.whl
    (cd target && python -m mypy.stubtest nonetto._native)
    pytest --quiet
    install_afresh target/wheels/*.whl
    install_afresh target/wheels/*.tar.gz
    install_afresh "git+file://$PWD"
}

build_javascript() {
    cd bindings/js
    npm ci --no-audit --no-fund --loglevel=error
    npm run build
}

test_javascript() {
    cd bindings/js
    npm run lint
    npm test
}

test_app() {
    cd web
    npm ci --no-audit --no-fund --loglevel=error
    npm run build
    npm run lint
    npm test
}
