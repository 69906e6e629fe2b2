//! A bound book takes no puzzle twice.

use nonetto::book::{Book, BookError, Chapter, Design, Entry, Outline, Prose};
use nonetto::{Generator, Grid, Limit, Puzzle, Shape, Solver, canonical_form, shuffled};

fn bound() -> Book {
    let mut outline = Outline::default();
    outline.chapters.push(Chapter::new(Prose::new("One", "")));
    Book::bound(Design::default(), outline).unwrap()
}

fn entry(givens: &Grid) -> Entry {
    Entry::examine(givens.clone(), &Solver::new(), None, &Limit::none())
}

fn grid(text: &str) -> Grid {
    text.parse::<Puzzle>().unwrap().givens()
}

#[test]
fn a_shuffled_puzzle_is_known_at_every_size() {
    for size in [6, 8, 9, 12] {
        let (mut book, generator) = (bound(), Generator::new(Shape::of_size(size).unwrap()));
        let made = generator.generate_batch(1, 0..4);
        made.iter().for_each(|it| book.add(entry(it.puzzle.grid())).unwrap());
        for (earlier, it) in made.iter().enumerate() {
            let disguised = shuffled(&it.puzzle, 7, earlier as u64);
            assert_eq!(book.add(entry(disguised.grid())), Err(BookError::Equivalent(earlier)));
            assert_eq!(book.add(entry(&it.solution)), Err(BookError::SameSolution(earlier)));
        }
    }
}

/// Full grids are the hardest to tell apart, as no given stands out.
#[test]
fn it_agrees_with_the_canonical_form_on_full_grids() {
    let cyclic = (0..81).map(|at| (at / 9 * 3 + at / 27 + at) % 9 + 1).collect::<Vec<u8>>();
    let made = Generator::new(Shape::CLASSIC).generate_batch(2, 0..6).into_iter();
    let grids: Vec<Grid> =
        made.map(|it| it.solution).chain(Grid::from_numbers(Shape::CLASSIC, &cyclic)).collect();
    let (mut book, mut forms) = (bound(), Vec::new());
    for (index, grid) in grids.iter().cycle().take(3 * grids.len()).enumerate() {
        let grid = shuffled(&grid.clone().into(), 3, index as u64).givens();
        let earlier = forms.iter().position(|form| *form == canonical_form(&grid));
        assert_eq!(
            book.add(entry(&grid)),
            earlier.map_or(Ok(()), |it| Err(BookError::Equivalent(it)))
        );
        forms.extend(earlier.is_none().then(|| canonical_form(&grid)));
    }
    assert_eq!(forms.len(), 7);
}

#[test]
fn it_agrees_with_trying_every_move_on_small_puzzles() {
    let orders = [[0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 3, 2], [1, 0, 3, 2]];
    let orders: Vec<[usize; 4]> =
        orders.into_iter().flat_map(|it| [it, it.map(|line| line ^ 2)]).collect();
    let least = |grid: &Grid| {
        let moved = |rows: &[usize; 4], columns: &[usize; 4], [down, across]: [usize; 2]| {
            let mut seen = vec![0];
            let relabel = |at: usize| {
                let number = grid.numbers()[rows[at / 4] * down + columns[at % 4] * across];
                seen.extend((!seen.contains(&number)).then_some(number));
                seen.iter().position(|&it| it == number)
            };
            (0..16).map(relabel).collect::<Vec<_>>()
        };
        let pairs =
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)));
        pairs.flat_map(|(rows, columns)| [[4, 1], [1, 4]].map(|it| moved(rows, columns, it))).min()
    };
    let (mut book, mut forms) = (bound(), Vec::new());
    for made in Generator::new(Shape::square(4).unwrap()).generate_batch(1, 0..300) {
        let form = least(made.puzzle.grid());
        let earlier = forms.iter().position(|it| *it == form);
        match book.add(entry(made.puzzle.grid())) {
            Err(BookError::Equivalent(index)) => assert_eq!(Some(index), earlier),
            other => {
                assert_eq!(earlier, None);
                forms.extend(other.ok().map(|()| form));
            }
        }
    }
    assert!(forms.len() > 15);
}

#[test]
fn a_variant_is_known_when_turned_and_told_from_one_with_other_rules() {
    let is_unique = |grid: &Grid| entry(grid).lack().is_none();
    let original = grid("4x4~1...24....3....2:.Cage~6~R1C3~R1C4");
    let turned = grid("4x4~2....3....42...1:.Cage~6~R4C1~R4C2");
    let other = grid("4x4~2....3....42...1:.Cage~4~R4C3~R4C4");
    assert!([&original, &turned, &other].into_iter().all(is_unique));
    let mut book = bound();
    assert_eq!(book.add(entry(&original)), Ok(()));
    assert_eq!(book.add(entry(&turned)), Err(BookError::Equivalent(0)));
    assert_eq!(book.add(entry(&other)), Ok(()));
    assert_eq!(book.add(entry(&grid("1..............."))), Err(BookError::NoAnswer));
}
