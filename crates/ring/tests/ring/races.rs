//! Races against a published figure, and against the chain of all the players' positions.

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_ring::markov::Decimal;
use oddsmith_ring::{Board, Cell, Journey, Walk, ratio};

use crate::support::walk_in;

fn snakes_and_ladders() -> Journey {
    let walk = Walk::on(Board::preset("snakes-and-ladders").unwrap(), [Cell(100)]);
    walk.unwrap().journey(Cell(0)).unwrap()
}

#[test]
fn the_first_of_two_wins_snakes_and_ladders_a_little_more_often() {
    let journey = snakes_and_ladders();
    let wins = journey.race(2).unwrap();
    assert_eq!(format!("{:.12}", Decimal(&wins[0])), "0.507911593870");
    assert_eq!(wins[0].denom().to_string().len(), 4335);
    assert!(journey.race_bounds(2, 15).unwrap()[0].contains(&wins[0]));
}

#[test]
fn a_race_too_long_for_fractions_is_refused() {
    let journey = snakes_and_ladders();
    assert_eq!(journey.race(4).unwrap_err().kind(), ErrorKind::OverLimit);
    assert_eq!(
        journey.race_bounds(usize::MAX, 3).unwrap_err().kind(),
        ErrorKind::OverLimit
    );
    assert_eq!(journey.race(0).unwrap_err().kind(), ErrorKind::BadInput);
}

/// The series would need more than a billion rounds, which is past the limit on work.
#[test]
fn bounds_on_a_slow_race_come_from_its_fractions() {
    let journey = walk_in("size = 2\nend = 'stay'\ndice = '{1:1, 2:999999}'", 1)
        .journey(Cell(0))
        .unwrap();
    assert!(journey.race_bounds(2, 1000).unwrap()[0].contains(&ratio(1_000_000, 1_999_999)));
}

#[test]
fn players_who_start_on_the_target_leave_the_race_to_the_first() {
    let journey = walk_in("size = 5", 0).journey(Cell(0)).unwrap();
    assert_eq!(journey.race(2).unwrap(), [ratio(1, 1), ratio(0, 1)]);
}

#[cfg(feature = "proptest")]
mod generated {
    use oddsmith_ring::markov::{Chain, Distribution};
    use oddsmith_ring::strategies::linked_board;
    use oddsmith_ring::{BigRational, Policy, Position};
    use proptest::prelude::*;

    use super::*;
    use crate::support::seeded;

    /// Each seat's chance, from a chain of everyone's position and of whose turn it is.
    fn wins_by_all_positions(walk: &Walk, target: Cell, starts: &[Cell]) -> Vec<BigRational> {
        let players = starts.len();
        let alone = walk.chain().unwrap();
        let winner = |all: &[Position]| all.iter().position(|position| position.cell == target);
        let start = (
            Vec::from_iter(starts.iter().map(|&cell| Position::from(cell))),
            0,
        );
        let race = Chain::explore([start], 100_000, |(all, seat)| match winner(all) {
            Some(_) => Distribution::certain((all.clone(), *seat)),
            None => alone.next(&all[*seat]).unwrap().map(|&next| {
                let mut all = all.clone();
                all[*seat] = next;
                (all, (seat + 1) % players)
            }),
        });
        let race = race.unwrap();
        let wins = |seat| {
            race.reach(|(all, _)| winner(all) == Some(seat))
                .unwrap()
                .start()
        };
        (0..players).map(wins).collect()
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn races_and_quantiles_agree_with_their_slow_twins(board in linked_board(), target: usize, starts in prop::collection::vec(0..30usize, 1..=4)) {
            let size = board.ring().size();
            let (target, players) = (Cell(1 + target % (size - 1)), if size > 5 { 2 } else { 4 });
            let starts: Vec<Cell> = starts.iter().take(players).map(|start| Cell(start % size)).collect();
            let walk = Walk::new(board, "{1,1,2,3}".parse()?, [target])?.with_policy(Policy::Nearest);
            let journey = walk.journey(Cell(0))?;
            let wins = walk.race(&starts)?;
            prop_assert_eq!(&wins, &wins_by_all_positions(&walk, target, &starts));
            let within = journey.within(12)?;
            for chance in [ratio(1, 3), ratio(1, 2), ratio(5, 7), within[3].clone()] {
                let first = within.iter().position(|so_far| *so_far >= chance);
                prop_assert_eq!(journey.quantile(&chance)?.filter(|&turns| turns <= 12), first);
            }
            for (bounds, exact) in walk.race_bounds(&starts, 4)?.iter().zip(&wins) {
                prop_assert!(bounds.contains(exact));
                prop_assert!(bounds.upper() - bounds.lower() <= ratio(1, 10_000));
            }
        }
    }
}
