//! The ways to use a roll: along a region, and across links.
//!
//! A move is a whole route. The player sees the result of a link's test before choosing how to go
//! on, but a failure ends the move, so there is only the way on after a pass to choose. "Try the
//! link, and then go clockwise" is therefore one move. With a 3 from cell 3:
//!
//! ```text
//!    0 - 1 - 2 - 3 - 4 - 5 - 6        to 6
//!                    | test           to 0
//!               26 - 27 - 28          to 28, or to 4 if the test is failed
//!                                     to 26, or to 4 if the test is failed
//! ```

use std::collections::{HashSet, VecDeque};

use num_traits::{One, Zero};

use super::region::Reach;
use crate::limits::{MAX_TESTS_IN_A_MOVE, MAX_TRACED_STEPS};
use crate::{Board, Cell, Direction, Error, Result};

/// One way to use a roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Which way to go: that of the first step along a region, and clockwise if there is none.
    pub direction: Direction,
    /// How far.
    pub steps: i64,
    /// The cell that it ends on, if it passes all its [`tests`](Self::tests).
    pub landing: Cell,
    /// Whether any step is taken along a region, and not across a link.
    pub(crate) walks: bool,
    /// Whether any step is chosen to go anticlockwise.
    pub(crate) turns_back: bool,
    /// Whether the last step went backwards, which is where [`Effect::MoveAgain`](crate::Effect) goes on.
    ends_backwards: bool,
    wasted: bool,
    link: Option<u16>,
    test_count: u8,
    tests: [u16; MAX_TESTS_IN_A_MOVE],
}

impl Move {
    /// The move straight to `landing`, as an offer makes it.
    pub(crate) fn to(landing: Cell) -> Self {
        Self {
            direction: Direction::Clockwise,
            steps: 0,
            landing,
            walks: false,
            turns_back: false,
            ends_backwards: false,
            wasted: false,
            link: None,
            test_count: 0,
            tests: [0; MAX_TESTS_IN_A_MOVE],
        }
    }

    /// Staying on `cell` with a roll that cannot be used.
    pub(crate) fn wasted(cell: Cell, steps: i64) -> Self {
        Self {
            steps,
            wasted: true,
            ..Self::to(cell)
        }
    }

    /// Whether the roll is wasted. The player stays put, which is no landing, and meets no effect.
    pub fn is_wasted(&self) -> bool {
        self.wasted
    }

    /// The first link on the way, as an index into [`Board::links`].
    pub fn link(&self) -> Option<usize> {
        self.link.map(usize::from)
    }

    /// The links on the way whose tests can be failed, in order, as indices into [`Board::links`].
    pub fn tests(&self) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator {
        self.tests[..self.test_count.into()]
            .iter()
            .map(|&link| link.into())
    }

    /// The steps of the same move again: negative if it ended backwards.
    pub(crate) fn stride(&self) -> i64 {
        self.steps.abs() * if self.ends_backwards { -1 } else { 1 }
    }
}

/// A move that has got as far as its `landing`, at its start or just across a link.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Route {
    so_far: Move,
    steps_left: i64,
    /// The cell that it has just left, and may not step back to.
    behind: Option<Cell>,
}

impl Board {
    /// Every move from `cell` by one of the numbers of `steps`: those that take no link first, then
    /// clockwise first, then lower steps first. There are none if every way is blocked.
    pub(crate) fn moves(&self, cell: Cell, steps: &[i64]) -> Result<Vec<Move>> {
        let mut search = Search {
            board: self,
            start: cell,
            moves: Vec::with_capacity(2 * steps.len()),
            pending: VecDeque::new(),
            seen: None,
            traced: 0,
        };
        for &steps in steps {
            search.follow(Route {
                so_far: Move {
                    steps,
                    ..Move::to(cell)
                },
                steps_left: steps,
                behind: None,
            })?;
            while let Some(route) = search.pending.pop_front() {
                search.follow(route)?;
            }
        }
        let mut moves = search.moves;
        moves.sort_by_key(|found| (found.link.is_some(), found.direction));
        Ok(moves)
    }

    /// The cells that a player on `cell` can step to by turning back.
    pub(crate) fn retreats(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let region = self.region_at(cell);
        let ways = region.retreat_directions(cell).iter();
        ways.filter_map(move |&way| region.neighbour(cell, way))
    }

    /// Where an effect that moves the player by `steps` leads, with the stride that it ends on.
    /// It takes no link. `None` if the way is blocked, or the steps are wasted.
    pub(crate) fn push(&self, from: Cell, steps: i64) -> Option<(Cell, i64)> {
        match self.region_at(from).advance(from, steps) {
            Reach::On(cell, stride) => Some((cell, stride)),
            Reach::Wasted | Reach::Blocked => None,
        }
    }
}

/// A breadth-first search over the links that a move can take.
struct Search<'a> {
    board: &'a Board,
    start: Cell,
    moves: Vec<Move>,
    pending: VecDeque<Route>,
    /// Different ways can meet again, and are then followed once. It is made at the first link.
    seen: Option<HashSet<Route>>,
    traced: u64,
}

impl Search<'_> {
    /// Finishes `route` in each direction without another link, and queues each link that it passes.
    fn follow(&mut self, route: Route) -> Result<()> {
        let from = route.so_far.landing;
        let region = self.board.region_at(from);
        let has_links = !self.board.links.is_empty() && route.steps_left > 0;
        if has_links {
            self.cross_links(route)?;
        }
        for &direction in region.directions(from) {
            if route.behind.is_some() && region.neighbour(from, direction) == route.behind {
                continue;
            }
            let mut walked = route;
            if !walked.so_far.walks {
                (walked.so_far.direction, walked.so_far.walks) = (direction, true);
            }
            walked.so_far.turns_back |= direction == Direction::Anticlockwise;
            let steps = match direction {
                Direction::Clockwise => route.steps_left,
                Direction::Anticlockwise => -route.steps_left,
            };
            match region.advance(from, steps) {
                Reach::On(landing, stride) => self.finish(Move {
                    landing,
                    ends_backwards: stride < 0,
                    ..walked.so_far
                }),
                Reach::Wasted => self.finish(Move::wasted(self.start, route.so_far.steps)),
                Reach::Blocked => {}
            }
            while has_links
                && walked.steps_left > 1
                && let Some(next) = region.neighbour(walked.so_far.landing, direction)
            {
                self.trace()?;
                walked.behind = Some(walked.so_far.landing);
                (walked.so_far.landing, walked.steps_left) = (next, walked.steps_left - 1);
                self.cross_links(walked)?;
            }
        }
        Ok(())
    }

    /// Takes each link from where `route` stands.
    fn cross_links(&mut self, route: Route) -> Result<()> {
        let (board, from) = (self.board, route.so_far.landing);
        for &index in board.resolved.exits.get(&from).into_iter().flatten() {
            let link = &board.links[usize::from(index)];
            let chance = &board.resolved.link_chances[usize::from(index)];
            if Some(link.to()) == route.behind {
                continue;
            }
            self.trace()?;
            let mut so_far = route.so_far;
            so_far.link = so_far.link.or(Some(index));
            if !chance.is_one() {
                let count = so_far.test_count + 1;
                Error::check(
                    "tests in one move",
                    count.into(),
                    MAX_TESTS_IN_A_MOVE as u64,
                )?;
                so_far.tests[usize::from(so_far.test_count)] = index;
                so_far.test_count = count;
            }
            // A hopeless try is still a move: it is a way to stop short.
            if !chance.is_zero() {
                so_far.landing = link.to();
            }
            let across = Route {
                so_far,
                steps_left: route.steps_left - 1,
                behind: Some(from),
            };
            if chance.is_zero() || link.ends_move() || across.steps_left == 0 {
                self.finish(so_far);
            } else if self.is_new(across) {
                self.pending.push_back(across);
            }
        }
        Ok(())
    }

    fn finish(&mut self, found: Move) {
        let whole = Route {
            so_far: found,
            steps_left: 0,
            behind: None,
        };
        let may_repeat = found.link.is_some() || found.wasted && !self.board.links.is_empty();
        if !may_repeat || self.is_new(whole) {
            self.moves.push(found);
        }
    }

    fn is_new(&mut self, route: Route) -> bool {
        self.seen.get_or_insert_default().insert(route)
    }

    fn trace(&mut self) -> Result<()> {
        self.traced += 1;
        let what = "steps along all the routes that one roll allows";
        Error::check(what, self.traced, MAX_TRACED_STEPS)
    }
}
