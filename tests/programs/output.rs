//! Printing never costs the user a file.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::common::SAMPLE;
use crate::folder::{names_in, read, run_in, write};
use crate::run::Ran;

fn print_pages(folder: &TempDir, name: &str, count: usize, flags: &[&str]) -> Ran {
    let args = ["print", "-o", name, "--per-page", "1", "--paper", "8x8cm", "--margin", "1cm"];
    run_in(folder, &[&args, flags].concat(), &"1...24....3....2\n".repeat(count))
}

#[test]
fn a_shorter_book_removes_its_own_stale_pages_and_no_others() {
    for extension in ["svg", "png"] {
        let (folder, name) = (tempdir().unwrap(), |stem: &str| format!("{stem}.{extension}"));
        assert_eq!(print_pages(&folder, &name("a"), 6, &[]).status, 0);
        write(&folder, &name("a-4"), [read(&folder, &name("a-4")), b" ".to_vec()].concat());
        fs::rename(folder.path().join(name("a-5")), folder.path().join(name("a-2024"))).unwrap();
        let notes = format!(
            "note: a-4.{extension} was there before, and is no part of this book; nor is 1 more with such a name\n\
             note: the 2 pages are in a.{extension} to a-2.{extension}\n"
        );
        assert_eq!(
            print_pages(&folder, &name("a"), 2, &["--title", "New"]),
            Ran::new(0, "", notes)
        );
        assert_eq!(names_in(&folder), ["a-2", "a-2024", "a-4", "a"].map(name));
    }
}

#[test]
fn an_unrelated_file_with_a_pages_name_is_replaced_only_if_asked() {
    let refusal = "error: a-2.svg: cannot write it: it would be page 2, but a file that was made or changed otherwise has that name\n\
                   help: choose another --output, or replace the file with --force\n";
    let makers: [fn(&TempDir); 3] = [
        |folder| write(folder, "a-2.svg", "<svg/>"),
        |folder| _ = print_pages(folder, "a-2.svg", 1, &[]),
        |folder| {
            print_pages(folder, "a.svg", 2, &[]);
            let page = String::from_utf8(read(folder, "a-2.svg")).unwrap();
            write(folder, "a-2.svg", page.replace(">Easy<", ">Mine<"));
        },
    ];
    for make in makers {
        let folder = tempdir().unwrap();
        make(&folder);
        let before = (names_in(&folder), read(&folder, "a-2.svg"));
        assert_eq!(print_pages(&folder, "a.svg", 3, &[]), Ran::new(2, "", refusal));
        assert_eq!((names_in(&folder), read(&folder, "a-2.svg")), before);
        assert_eq!(print_pages(&folder, "a.svg", 3, &["--force"]).status, 0);
        assert_ne!(read(&folder, "a-2.svg"), before.1);
    }
}

#[test]
fn the_pages_of_the_first_release_are_replaced_as_before() {
    let folder = tempdir().unwrap();
    print_pages(&folder, "a.svg", 2, &[]);
    for name in ["a.svg", "a-2.svg"] {
        let page = String::from_utf8(read(&folder, name)).unwrap();
        write(
            &folder,
            name,
            page.split_inclusive('\n').filter(|line| !line.starts_with("<!--")).collect::<String>(),
        );
    }
    // The first page of another run is no second page of this one.
    write(&folder, "b-2.svg", read(&folder, "a.svg"));
    assert_eq!(print_pages(&folder, "b.svg", 2, &[]).status, 2);
    assert_eq!(print_pages(&folder, "a.svg", 2, &[]).status, 0);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;
    use crate::run::{NONETTO, command, finish};

    fn shell(folder: &TempDir, line: &str) -> Ran {
        finish(command("sh", &["-c", line, NONETTO]).current_dir(folder), "")
    }

    #[test]
    fn no_input_is_overwritten_under_any_name() {
        let folder = tempdir().unwrap();
        let toml = "title = 'T'\n[[chapter]]\ntitle = 'C'\nfile = 'in.svg'\n";
        let files: [(&str, &[u8]); 5] = [
            ("in.svg", SAMPLE.as_bytes()),
            ("b-2.svg", SAMPLE.as_bytes()),
            ("book.pdf", toml.as_bytes()),
            ("order.pdf", b"[[technique]]\nid = 'naked-single'\n"),
            ("font.png", dejavu::serif::regular()),
        ];
        files.iter().for_each(|(name, bytes)| write(&folder, name, bytes));
        symlink("in.svg", folder.path().join("soft.pdf")).unwrap();
        fs::hard_link(folder.path().join("in.svg"), folder.path().join("hard.pdf")).unwrap();
        for (arguments, name) in [
            ("print in.svg -o ./in.svg", "./in.svg"),
            ("print in.svg -o soft.pdf", "soft.pdf"),
            ("print soft.pdf -o in.svg", "in.svg"),
            ("print in.svg -o hard.pdf", "hard.pdf"),
            ("print -o soft.pdf < in.svg", "soft.pdf"),
            ("print b-2.svg -o b.svg --answers --force", "b-2.svg"),
            ("print in.svg --font font.png -o font.png", "font.png"),
            ("print in.svg --config order.pdf -o order.pdf", "order.pdf"),
            ("generate --config order.pdf -o order.pdf", "order.pdf"),
            ("generate --pattern in.svg -o in.svg", "in.svg"),
            ("book book.pdf -o book.pdf", "book.pdf"),
            ("book book.pdf -o soft.pdf", "soft.pdf"),
        ] {
            let cause = format!(
                "error: {name}: cannot write it: it is an input of this command, or a link to one\n"
            );
            assert_eq!(shell(&folder, &format!("\"$0\" {arguments}")), Ran::new(2, "", cause));
            assert!(
                files.iter().all(|(name, bytes)| read(&folder, name) == *bytes)
                    && names_in(&folder).len() == 7
            );
        }
    }

    #[test]
    fn a_link_stays_a_link_even_if_it_dangles() {
        let folder = tempdir().unwrap();
        fs::create_dir(folder.path().join("out")).unwrap();
        for (link, target) in [
            ("a.pdf", "out/b.pdf"),
            ("out/b.pdf", "c.pdf"),
            ("loop.pdf", "loop.pdf"),
            ("lost.pdf", "none/a.pdf"),
        ] {
            symlink(target, folder.path().join(link)).unwrap();
        }
        print_pages(&folder, "a.pdf", 1, &[]).quiet_output();
        assert!(read(&folder, "out/c.pdf").starts_with(b"%PDF-"));
        assert_eq!(
            print_pages(&folder, "loop.pdf", 1, &[]).err,
            "error: loop.pdf: cannot write it: it is a loop of links\n"
        );
        assert_eq!(
            print_pages(&folder, "lost.pdf", 1, &[]).err,
            "error: lost.pdf: cannot write it: its folder does not exist\n"
        );
        assert!(
            ["a.pdf", "out/b.pdf", "loop.pdf", "lost.pdf"]
                .iter()
                .all(|it| folder.path().join(it).is_symlink())
        );
    }

    #[test]
    fn two_pages_never_go_to_one_file() {
        let folder = tempdir().unwrap();
        symlink("a.svg", folder.path().join("a-2.svg")).unwrap();
        let cause =
            "error: a-2.svg: cannot write it: a link makes it the same file as an earlier page\n";
        assert_eq!(print_pages(&folder, "a.svg", 2, &[]), Ran::new(2, "", cause));
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_no_draft() {
        let folder = tempdir().unwrap();
        write(&folder, "a.pdf", "old");
        let ran = shell(&folder, &format!("ulimit -f 2; \"$0\" print -o a.pdf {SAMPLE}"));
        assert!(
            ran.status == 2 && ran.err.starts_with("error: a.pdf: cannot write it: "),
            "{ran:?}"
        );
        assert_eq!((names_in(&folder).len(), read(&folder, "a.pdf")), (1, b"old".to_vec()));
    }

    #[test]
    fn an_interrupt_leaves_the_old_file_and_no_draft() {
        let folder = tempdir().unwrap();
        write(&folder, "a.png", "old");
        write(&folder, "in.txt", "1...24....3....2\n".repeat(5_000));
        let args = ["print", "-o", "a.png", "--dpi", "100", "--per-page", "1", "in.txt"];
        // A signal that is ignored stays so. SIGINT would not do here: it is ignored if the tests run in the background.
        let mut child = command(
            "sh",
            &[&["-c", "trap '' QUIT; exec \"$0\" \"$@\"", NONETTO], &args[..]].concat(),
        );
        let mut child = child.current_dir(&folder).spawn().unwrap();
        let has_drafts = |name: String| folder.path().join(name).join("2").exists();
        while !names_in(&folder).into_iter().any(has_drafts) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("kill -QUIT {0}; sleep 0.1; kill -TERM {0}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(15));
        assert_eq!((names_in(&folder).len(), read(&folder, "a.png")), (2, b"old".to_vec()));
    }
}
