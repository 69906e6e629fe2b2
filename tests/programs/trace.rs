use nonetto::{Candidate, Cell, Puzzle, Solver};

use crate::common::marks::Marks;
use crate::common::{SAMPLE_FILE, minimal_puzzle};
use crate::run::{GENERA, RISOLVI, VALUTA, command, file, finish, run};

/// The candidates in an event's field, such as `placements="r1c2=5"`.
fn field(event: &str, name: &str, puzzle: &Puzzle) -> Vec<Candidate> {
    let value = event.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap();
    let candidate = |text: &str| {
        let [_, row, _, column, _, symbol] = *text.as_bytes() else { panic!("{event}") };
        Candidate::new(
            Cell::new(row - b'1', column - b'1'),
            puzzle.grid().symbols().digit(symbol.into()).unwrap(),
        )
    };
    value.split_whitespace().map(candidate).collect()
}

#[test]
fn there_is_one_event_for_each_counted_step_and_they_replay_to_the_solution() {
    let mut eliminations = 0;
    for mut puzzle in (0..12).map(|index| minimal_puzzle(9, index)) {
        let input = file("123456789", &puzzle.grid().to_string());
        let traced = run(VALUTA, &["--trace", "-"], &input);
        assert_eq!(traced.out, run(VALUTA, &["-"], &input).quiet_output());
        let mut counted = 0;
        for (label, count) in traced.out.lines().filter_map(|line| line.split_once(": ")) {
            let events = traced.err.matches(&format!(" label=\"{label}\"")).count();
            assert_eq!(events.to_string(), count);
            counted += events;
        }
        assert_eq!(traced.err.lines().count(), counted);

        let solution = Solver::new().first_solution(&puzzle).unwrap();
        for event in traced.err.lines() {
            assert!(event.contains(" technique=\"") && event.contains(" reason=\""));
            let (marks, placed, removed) = (
                Marks::of(&puzzle),
                field(event, "placements", &puzzle),
                field(event, "eliminations", &puzzle),
            );
            assert!(placed.iter().chain(&removed).all(|&it| marks.has(marks.mark(it))));
            eliminations += removed.len();
            placed.into_iter().for_each(|it| puzzle.place(it).unwrap());
            removed.into_iter().for_each(|it| puzzle.erase(it).unwrap());
        }
        assert_eq!(puzzle.grid(), &solution);
    }
    assert!(eliminations > 0);
}

#[test]
fn the_other_programs_trace_their_search_and_print_the_same() {
    let several = file("1234", "12..............");
    for (program, args, input, events) in [
        (RISOLVI, &["-"][..], SAMPLE_FILE, &["propagation"][..]),
        (RISOLVI, &["-"], &several, &["propagation", "guess", "backtrack"]),
        (
            GENERA,
            &["-", "--seed", "1", "--minimal"],
            SAMPLE_FILE,
            &["propagation", "guess", "backtrack", "removal"],
        ),
    ] {
        let traced = run(program, &[args, &["--trace"]].concat(), input);
        assert_eq!(traced.out, run(program, args, input).quiet_output());
        events
            .iter()
            .for_each(|event| assert!(traced.err.contains(&format!(": {event} ")), "no {event}"));
    }
}

#[test]
fn rust_log_chooses_the_events() {
    let events = |args: &[&str], filter| {
        finish(command(VALUTA, args).env("RUST_LOG", filter), SAMPLE_FILE).err.lines().count()
    };
    assert_eq!(events(&["--trace", "-"], "off"), 0);
    assert_eq!(events(&["-"], "nonetto::rate=info"), 47);
}
