//! The right answers to a file of puzzles, and the check of a contestant's.

use nonetto::{Puzzle, Shape, Solver};

pub struct Expected(Vec<(String, Answer)>);

#[derive(Debug)]
enum Answer {
    NoSolution,
    Unique(String),
    Several,
    Count(usize),
}

impl Expected {
    /// Each solution is checked against the rules here. That there is no other rests on agreement
    /// with the peers.
    pub fn of(text: &str, count: bool) -> Result<Self, String> {
        let expect = |line: &str| {
            let puzzle: Puzzle = line.parse().map_err(|error| format!("{line:?}: {error}"))?;
            if puzzle.grid().shape() != Shape::CLASSIC {
                return Err(format!("{line:?} is not a 9×9 puzzle"));
            }
            let (line, solutions) = (puzzle.grid().to_string(), Solver::new().solutions(&puzzle));
            let solutions: Vec<_> = solutions
                .take(if count { usize::MAX } else { 2 })
                .map(|it| it.to_string())
                .collect();
            assert!(solutions.iter().all(|solution| solves(solution, &line)));
            let answer = match &solutions[..] {
                _ if count => Answer::Count(solutions.len()),
                [] => Answer::NoSolution,
                [only] => Answer::Unique(only.clone()),
                _ => Answer::Several,
            };
            Ok((line, answer))
        };
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let answers: Vec<_> = lines.map(expect).collect::<Result<_, _>>()?;
        if answers.is_empty() { Err("there is no puzzle in it".into()) } else { Ok(Self(answers)) }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn puzzle_lines(&self) -> String {
        self.0.iter().flat_map(|(puzzle, _)| [puzzle, "\n"]).collect()
    }

    /// A solution or count must end its line. Peers have no common way to say "several", so for that
    /// they may write anything but a false solution; `exact` demands the words of nonetto.
    pub fn check(&self, output: &str, copies: usize, exact: bool) -> Result<(), String> {
        let (written, wanted) = (output.lines().count(), copies * self.len());
        if written != wanted {
            return Err(format!("wrote {written} lines for {wanted} puzzles"));
        }
        for (line, (puzzle, answer)) in output.lines().zip(self.0.iter().cycle()) {
            let last = line.trim_end().rsplit([',', ':', ' ']).next().unwrap_or_default();
            let is_grid = last.len() == 81 && last.bytes().all(|it| matches!(it, b'1'..=b'9'));
            let is_right = match answer {
                Answer::Unique(solution) => last == solution,
                Answer::Count(count) => last.parse() == Ok(*count),
                Answer::Several if exact => line == "several solutions",
                Answer::NoSolution if exact => line == "no solution",
                Answer::Several | Answer::NoSolution => !is_grid || solves(last, puzzle),
            };
            if !is_right {
                return Err(format!("wrote {line:?} for {puzzle}, but the answer is {answer:?}"));
            }
        }
        Ok(())
    }
}

fn solves(solution: &str, puzzle: &str) -> bool {
    let mut seen = [0u16; 27];
    for (cell, digit) in solution.bytes().enumerate() {
        for house in [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3] {
            seen[house] |= 1 << (digit - b'1');
        }
    }
    seen == [0x1ff; 27]
        && puzzle.bytes().zip(solution.bytes()).all(|(clue, it)| clue == b'.' || clue == it)
}
