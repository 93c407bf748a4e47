//! Proptest strategies for dice and boards. Those for chains are in
//! [`markov::strategies`](crate::markov::strategies).
//!
//! ```
//! use oddsmith_ring::{Cell, Policy, Walk, strategies};
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(10), |(dice in strategies::dice(), board in strategies::board(8))| {
//!     let optimal = Walk::new(board, dice, [Cell(0)])?;
//!     let nearest = optimal.clone().with_policy(Policy::Nearest);
//!     prop_assert!(optimal.within(Cell(1), 2)?[2] >= nearest.within(Cell(1), 2)?[2]);
//! });
//! ```

pub use oddsmith_dice::strategies::dice;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::limits::MAX_CELLS;
use crate::markov::Distribution;
use crate::markov::strategies::distribution;
use crate::{Board, Cell, Doubles, Effect, Encounter, End, Link, Region, Ring, Shape, ratio};

/// A board of 2 to `max_cells` unnamed cells, a third of which have effects.
///
/// Every effect may also do nothing, so a turn always ends.
pub fn board(max_cells: usize) -> impl Strategy<Value = Board> {
    let cells = (2..=max_cells.clamp(2, MAX_CELLS)).prop_flat_map(|size| {
        let effect = prop_oneof![
            (0..size).prop_map(|cell| Effect::GoTo(Cell(cell))),
            (1..=2u32).prop_map(Effect::LoseTurns),
            Just(Effect::RollAgain),
        ];
        vec(weighted(1.0 / 3.0, distribution(effect, 2)), size)
    });
    cells.prop_map(|cells| {
        let or_nothing = |&effect: &Effect| {
            Distribution::weighted([(effect, 3), (Effect::Nothing, 1)])
                .expect("the weights are positive")
        };
        let tables = cells.iter().enumerate();
        let tables = tables.filter_map(|(cell, table)| {
            Some((Cell(cell), table.as_ref()?.and_then(or_nothing).into()))
        });
        let board =
            Ring::new(cells.len()).and_then(|ring| Board::from(ring).with_encounters(tables));
        board.expect("the effects end")
    })
}

/// A board of one to three regions of any shape, each of 2 to 5 cells, with up to four links,
/// effects of every kind on a third of its cells, and perhaps doubles. The first region of a board
/// with doubles has dice that can roll them.
///
/// Every effect may also do nothing, and doubles have a limit, so a turn always ends.
pub fn linked_board() -> impl Strategy<Value = Board> {
    let parts = vec((region(), any::<[Option<usize>; 2]>()), 1..=3)
        .prop_map(with_ends)
        .prop_flat_map(|regions| {
            let size = regions.iter().map(Region::size).sum();
            let encounters = vec(weighted(1.0 / 3.0, encounter(size)), size);
            let penalty = prop_oneof![
                Just(Effect::LoseTurns(1)),
                (0..size).prop_map(|cell| Effect::GoTo(Cell(cell))),
            ];
            let doubles = weighted(0.5, (1..=3u32, penalty));
            (Just(regions), vec(link(size), 0..=4), encounters, doubles)
        });
    parts.prop_filter_map(
        "an offer needs another cell",
        |(mut regions, links, cells, doubles)| {
            if doubles.is_some() {
                regions[0] = regions[0].clone().with_dice("2d2".parse().ok()?);
            }
            let sometimes = |encounter| Encounter::ByChance(vec![(ratio(3, 4).into(), encounter)]);
            let board = Board::from(Ring::new(cells.len()).ok()?)
                .with_regions(regions)
                .ok()?;
            let encounters = (0..).map(Cell).zip(cells);
            let encounters = encounters.filter_map(|(cell, found)| Some((cell, sometimes(found?))));
            let board = board
                .with_links(links)
                .ok()?
                .with_encounters(encounters)
                .ok()?;
            match doubles {
                Some((limit, penalty)) => board
                    .with_doubles(Doubles::with_penalty(limit, penalty))
                    .ok(),
                None => Some(board),
            }
        },
    )
}

/// Gives some regions a cell to head towards, or one to turn back to, picked by these numbers.
fn with_ends(regions: Vec<(Region, [Option<usize>; 2])>) -> Vec<Region> {
    let mut first = 0;
    let place = |(mut region, picks): (Region, [Option<usize>; 2])| {
        let [goal, retreat] = picks.map(|pick| Some(Cell(first + pick? % region.size())));
        first += region.size();
        if let Some(goal) = goal.filter(|_| !region.is_one_way()) {
            region = region.towards(goal);
        }
        retreat.into_iter().fold(region, Region::with_retreat_to)
    };
    regions.into_iter().map(place).collect()
}

fn region() -> impl Strategy<Value = Region> {
    let ends = select(vec![End::Stay, End::Bounce, End::Pass]);
    let shape = prop_oneof![2 => Just(Shape::Ring), 1 => Just(Shape::Line), 2 => ends.prop_map(Shape::Track)];
    let own_dice = weighted(0.25, select(vec!["1", "d2"]));
    (shape, 2..=5usize, prop::bool::weighted(0.25), own_dice).prop_map(
        |(shape, size, one_way, dice)| {
            let region = Region::new(shape, size);
            let region = if one_way { region.one_way() } else { region };
            match dice {
                Some(dice) => region.with_dice(dice.parse().expect("the notation is valid")),
                None => region,
            }
        },
    )
}

fn link(size: usize) -> impl Strategy<Value = Link> {
    let test = weighted(0.5, select(vec!["d3 > 1", "d2 > d2", "d2 > 2"]));
    (0..size, 1..size, test, prop::bool::weighted(0.25)).prop_map(move |(from, gap, test, ends)| {
        let link = Link::new(Cell(from), Cell((from + gap) % size));
        let link = if ends { link.ending_move() } else { link };
        match test {
            Some(test) => link.with_test(test.parse().expect("the notation is valid")),
            None => link,
        }
    })
}

fn encounter(size: usize) -> impl Strategy<Value = Encounter> {
    let cell = || (0..size).prop_map(Cell);
    let effect = prop_oneof![
        cell().prop_map(Effect::GoTo),
        cell().prop_map(Effect::EndTurnAt),
        (1..=2u32).prop_map(Effect::LoseTurns),
        (2..=3u32).prop_map(Effect::HoldUntil),
        Just(Effect::RollAgain),
        Just(Effect::MoveAgain),
    ];
    let trials = select(vec!["1", "d2"]).prop_map(|count| Encounter::Trials {
        count: count.parse().expect("the notation is valid"),
        test: ratio(2, 3).into(),
    });
    prop_oneof![
        6 => effect.prop_map(Encounter::Effect),
        1 => (-3..=3i64).prop_map(Encounter::MoveBy),
        2 => vec(cell(), 1..=3).prop_map(Encounter::Offer),
        2 => trials,
    ]
}
