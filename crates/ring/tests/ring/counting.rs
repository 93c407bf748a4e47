//! Generated boards of every kind, against the simulator and against a count of all roll sequences.
//!
//! The count has its own reading of the rules. It moves one cell at a time, and chooses anew after
//! each test. As effects can loop, it cuts a turn off after some landings, and so gives an interval,
//! which is a single number if nothing was cut off.

use std::cell::RefCell;
use std::collections::HashMap;

use num_traits::{One, Zero};
use oddsmith_ring::strategies::linked_board;
use oddsmith_ring::{BigRational, Board, Cell, Effect, End, Policy, Shape, Walk};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::simulation::assert_last_count_agrees;
use crate::support::seeded;

const LANDINGS_IN_A_TURN: u32 = 7;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Player {
    cell: usize,
    /// After the present one.
    turns_left: u32,
    landings: u32,
    tokens: u32,
    has_rerolled: bool,
    doubles: u32,
    held: Option<i64>,
    offer: Option<u32>,
    has_turned_back: bool,
    /// The test, and the passes still needed.
    trials: Option<(u32, u32)>,
}

/// The best chance of landing in time.
struct Count<'a> {
    walk: &'a Walk,
    board: &'a Board,
    target: usize,
    /// What a turn that is cut off is worth.
    cut_off: BigRational,
    known: RefCell<HashMap<Player, BigRational>>,
}

/// The best that the rest of a move can come to, and whether it can be wasted instead.
#[derive(Default)]
struct Ways {
    best: Option<BigRational>,
    can_waste: bool,
}

impl Count<'_> {
    fn end_turn(&self, player: Player, lost: u32) -> BigRational {
        let Some(turns_left) = player.turns_left.checked_sub(1 + lost) else {
            return BigRational::zero();
        };
        let player = Player {
            turns_left,
            landings: 0,
            has_rerolled: false,
            doubles: 0,
            ..player
        };
        let home = self.board.region_of(Cell(player.cell)).unwrap().retreat();
        let step_back = |sign| {
            let cell = self.next_cell(player.cell, sign).unwrap();
            let has_turned_back = Some(Cell(cell)) != home;
            let moved = Player {
                cell,
                has_turned_back,
                turns_left,
                tokens: player.tokens,
                ..Player::default()
            };
            if cell == self.target {
                BigRational::one()
            } else {
                self.end_turn(moved, 0)
            }
        };
        let backwards = self.signs(player.cell, -1);
        let ways_back = home.map(|home| self.shortest(player.cell, home, backwards));
        let goes_on = (!player.has_turned_back).then(|| self.play(player));
        ways_back
            .into_iter()
            .flatten()
            .map(step_back)
            .chain(goes_on)
            .max()
            .unwrap()
    }

    /// Those of the `signs` that lead to another cell `to` in the fewest steps.
    fn shortest(&self, from: usize, to: Cell, mut signs: Vec<i64>) -> Vec<i64> {
        let steps = |sign| {
            let cells = std::iter::successors(Some(from), |&cell| self.next_cell(cell, sign));
            cells
                .take(9)
                .position(|cell| cell == to.0)
                .filter(|&steps| steps > 0)
        };
        let fewest = signs.iter().filter_map(|&sign| steps(sign)).min();
        signs.retain(|&sign| fewest.is_some() && steps(sign) == fewest);
        signs
    }

    fn end_move(&self, player: Player) -> BigRational {
        if player.doubles > 0 {
            self.play(player)
        } else {
            self.end_turn(player, 0)
        }
    }

    fn play(&self, player: Player) -> BigRational {
        if let Some(value) = self.known.borrow().get(&player) {
            return value.clone();
        }
        let (cell, free) = (
            Cell(player.cell),
            Player {
                offer: None,
                trials: None,
                ..player
            },
        );
        let value = match (player.trials, player.offer) {
            (Some((_, 0)), _) => self.end_move(free),
            (Some((test, left)), _) => {
                let chance = &self.board.trial_chances(cell)[test as usize];
                let passed = self.play(Player {
                    trials: Some((test, left - 1)),
                    ..player
                });
                chance * passed + (BigRational::one() - chance) * self.end_turn(player, 0)
            }
            (_, Some(index)) => {
                let cells = self.board.offers(cell)[index as usize].iter();
                let taken = cells.map(|to| self.land(Player { doubles: 0, ..free }, to.0, 0));
                taken.fold(self.play(free), Ord::max)
            }
            _ => self
                .walk
                .dice_at(cell)
                .throws()
                .unwrap()
                .mean_of(|faces| self.look(player, faces)),
        };
        self.known.borrow_mut().insert(player, value.clone());
        value
    }

    fn look(&self, player: Player, faces: &[i64]) -> BigRational {
        let kept = self.use_roll(player, faces);
        if player.tokens == 0 || player.has_rerolled {
            return kept;
        }
        let spent = Player {
            tokens: player.tokens - 1,
            has_rerolled: true,
            ..player
        };
        let again = self
            .walk
            .dice_at(Cell(player.cell))
            .rerolled(faces)
            .into_iter();
        again
            .map(|(_, falls)| falls.mean_of(|faces| self.use_roll(spent, faces)))
            .fold(kept, Ord::max)
    }

    fn use_roll(&self, player: Player, faces: &[i64]) -> BigRational {
        let is_double = self.board.doubles().is_some() && faces.len() == 2 && faces[0] == faces[1];
        let doubles = if is_double { player.doubles + 1 } else { 0 };
        if let Some((limit, penalty)) = self.board.doubles().and_then(|rule| rule.penalty())
            && doubles == limit
        {
            return self.meet(
                Player {
                    doubles: 0,
                    held: None,
                    ..player
                },
                penalty,
                0,
            );
        }
        let roll = self.walk.dice_at(Cell(player.cell)).roll_of(faces).unwrap();
        let allowed = roll
            .steps()
            .iter()
            .filter(|&&steps| player.held.is_none_or(|least| steps >= least));
        let moving = Player {
            doubles,
            held: None,
            ..player
        };
        let all_ways: Vec<Ways> = allowed
            .map(|&steps| self.start_move(moving, steps))
            .collect();
        if all_ways.is_empty() {
            return self.end_turn(player, 0);
        }
        let best = all_ways.iter().filter_map(|ways| ways.best.clone()).max();
        let is_wasted = best.is_none() || all_ways.iter().any(|ways| ways.can_waste);
        best.max(is_wasted.then(|| self.end_move(moving))).unwrap()
    }

    /// Both signs, or the `only` one in a one-way region.
    fn signs(&self, cell: usize, only: i64) -> Vec<i64> {
        if self.board.region_of(Cell(cell)).unwrap().is_one_way() {
            vec![only]
        } else {
            vec![1, -1]
        }
    }

    fn headings(&self, cell: usize) -> Vec<i64> {
        match self.board.region_of(Cell(cell)).unwrap().goal() {
            Some(goal) => self.shortest(cell, goal, vec![1, -1]),
            None => self.signs(cell, 1),
        }
    }

    fn start_move(&self, player: Player, steps: i64) -> Ways {
        if steps > 0 {
            return self.step(player, steps, steps, None, None);
        }
        let pushes = self
            .headings(player.cell)
            .into_iter()
            .filter_map(|sign| self.push(player.cell, sign * steps));
        let best = pushes
            .map(|(cell, stride)| self.land(player, cell, stride))
            .max();
        Ways {
            best,
            can_waste: false,
        }
    }

    /// Takes the next of `steps`, of which some are `left`, going on by `heading` if there is one.
    fn step(
        &self,
        player: Player,
        steps: i64,
        left: i64,
        behind: Option<usize>,
        heading: Option<i64>,
    ) -> Ways {
        let (here, mut ways) = (player.cell, Ways::default());
        if left == 0 {
            ways.best = Some(self.land(player, here, steps * heading.unwrap_or(1)));
            return ways;
        }
        let mut add = |best: Option<BigRational>, can_waste| {
            ways.best = ways.best.take().max(best);
            ways.can_waste |= can_waste;
        };
        for sign in heading.map_or(self.headings(here), |sign| vec![sign]) {
            match self.next_cell(here, sign) {
                Some(cell) if heading.is_none() && Some(cell) == behind => {}
                Some(cell) => {
                    let onwards = self.step(
                        Player { cell, ..player },
                        steps,
                        left - 1,
                        Some(here),
                        Some(sign),
                    );
                    add(onwards.best, onwards.can_waste);
                }
                None => match self.push(here, sign * left) {
                    Some((cell, stride)) => add(
                        Some(self.land(player, cell, steps * stride.signum())),
                        false,
                    ),
                    None => add(
                        None,
                        self.board.region_of(Cell(here)).unwrap().shape() != Shape::Line,
                    ),
                },
            }
        }
        for (link, chance) in self.board.links().iter().zip(self.board.link_chances()) {
            if link.from().0 != here || Some(link.to().0) == behind {
                continue;
            }
            let failed = || (BigRational::one() - chance) * self.land(player, here, 0);
            if chance.is_zero() {
                add(Some(failed()), false);
                continue;
            }
            let left = if link.ends_move() { 0 } else { left - 1 };
            let across = self.step(
                Player {
                    cell: link.to().0,
                    ..player
                },
                steps,
                left,
                Some(here),
                None,
            );
            add(
                across.best.map(|best| chance * best + failed()),
                across.can_waste,
            );
        }
        ways
    }

    fn next_cell(&self, cell: usize, sign: i64) -> Option<usize> {
        let region = self.board.region_of(Cell(cell)).unwrap();
        let next = cell
            .checked_add_signed(sign as isize)
            .filter(|&next| region.contains(Cell(next)));
        let other_end = if sign > 0 {
            region.cells().next()
        } else {
            region.cells().next_back()
        };
        next.or(other_end
            .filter(|_| region.shape() == Shape::Ring)
            .map(|end| end.0))
    }

    /// Counts steps along a region, one at a time.
    fn push(&self, mut cell: usize, mut stride: i64) -> Option<(usize, i64)> {
        let region = self.board.region_of(Cell(cell)).unwrap();
        for _ in 0..stride.abs() {
            match (self.next_cell(cell, stride.signum()), region.shape()) {
                (Some(next), _) => cell = next,
                _ if stride < 0 && region.is_one_way() => {}
                (_, Shape::Track(End::Pass)) => {}
                (_, Shape::Track(End::Bounce)) => (cell, stride) = (cell - 1, -stride),
                _ => return None,
            }
        }
        Some((cell, stride))
    }

    fn land(&self, player: Player, cell: usize, stride: i64) -> BigRational {
        if cell == self.target {
            return BigRational::one();
        }
        if player.landings == LANDINGS_IN_A_TURN {
            return self.cut_off.clone();
        }
        let player = Player {
            cell,
            landings: player.landings + 1,
            ..player
        };
        match self.board.effect(Cell(cell)) {
            Some(table) => table.mean_of(|&effect| self.meet(player, effect, stride)),
            None => self.end_move(player),
        }
    }

    fn meet(&self, player: Player, effect: Effect, stride: i64) -> BigRational {
        match effect {
            Effect::GoTo(to) => self.land(player, to.0, stride),
            Effect::EndTurnAt(to) => self.land(
                Player {
                    doubles: 0,
                    ..player
                },
                to.0,
                stride,
            ),
            Effect::LoseTurns(lost) => self.end_turn(player, lost),
            Effect::RollAgain => self.play(player),
            Effect::MoveAgain => match self.push(player.cell, stride) {
                Some(next) if next != (player.cell, stride) => self.land(player, next.0, next.1),
                _ => self.end_move(player),
            },
            Effect::HoldUntil(least) => self.end_turn(
                Player {
                    held: Some(least.into()),
                    ..player
                },
                0,
            ),
            Effect::Offer { index, .. } => self.end_move(Player {
                offer: Some(index),
                ..player
            }),
            Effect::Trials { test, count, .. } => self.play(Player {
                trials: Some((test, count)),
                ..player
            }),
            _ => self.end_move(player),
        }
    }
}

/// A walk from cell 0, and its target.
fn walks() -> impl Strategy<Value = (Walk, Cell)> {
    let dice = select(vec!["d3", "2d2", "2d2", "pick(d2,d4)", "d5-2"]);
    (linked_board(), dice, any::<usize>()).prop_map(|(board, dice, target)| {
        let target = Cell(1 + target % (board.ring().size() - 1));
        (
            Walk::new(board, dice.parse().unwrap(), [target]).unwrap(),
            target,
        )
    })
}

#[test]
fn the_best_odds_are_a_count_of_all_roll_sequences() {
    let exact_and_uncertain = std::cell::Cell::new(0);
    let result =
        TestRunner::new(seeded(300)).run(&(walks(), 0..2u32), |((walk, target), tokens)| {
            let [low, high] = [BigRational::zero(), BigRational::one()].map(|cut_off| {
                let count = Count {
                    walk: &walk,
                    board: walk.board(),
                    target: target.0,
                    cut_off,
                    known: RefCell::default(),
                };
                count.end_turn(
                    Player {
                        turns_left: 3,
                        tokens,
                        ..Player::default()
                    },
                    0,
                )
            });
            let found = &walk
                .with_policy(Policy::Optimal { rerolls: tokens })
                .within(Cell(0), 3)?[3];
            prop_assert!(
                &low <= found && found <= &high,
                "{low} <= {found} <= {high}"
            );
            exact_and_uncertain.update(|cases| cases + u32::from(low == high && !low.is_integer()));
            Ok(())
        });
    result.unwrap();
    assert!(exact_and_uncertain.get() >= 100, "{exact_and_uncertain:?}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn play_on_any_board_agrees_with_the_odds((walk, _) in walks(), rerolls in 0..3u32) {
        for policy in [Policy::Nearest, Policy::Forward, Policy::Optimal { rerolls }] {
            assert_last_count_agrees(&walk.clone().with_policy(policy), Cell(0), 3);
        }
    }

    #[test]
    fn the_best_advice_on_any_board_averages_to_the_odds((walk, _) in walks(), rerolls in 0..3u32) {
        let walk = walk.with_policy(Policy::Optimal { rerolls });
        // Turning back is decided before the roll.
        prop_assume!(walk.board().regions()[0].retreat().is_none_or(|home| home == Cell(0)));
        let rolls = walk.advise_all(Cell(0), 3)?;
        let mean: BigRational = rolls.iter().map(|roll| &roll.chance * &roll.advice.choices()[0].1).sum();
        prop_assert_eq!(&mean, &walk.within(Cell(0), 3)?[3]);
    }
}
