//! A walk made ready for one question: its dice numbered, its size checked, and its graph explored.

use super::cup::Cup;
use super::node::{Action, Node, Pawn, Phase, Status};
use crate::limits::{MAX_MOVES, MAX_OPTIMAL_WORK, MAX_REROLLS};
use crate::markov::limits::MAX_STATES;
use crate::markov::{DecisionProcess, Distribution};
use crate::{Cell, Effect, Error, Policy, Result, Walk};

pub(super) struct Game<'a> {
    pub(super) walk: &'a Walk,
    /// One for each different set of dice.
    pub(super) cups: Vec<Cup<'a>>,
    /// For each region, the index of its cup.
    region_cups: Vec<usize>,
    /// Whether any effect needs to know the steps of the last move.
    pub(super) remembers_stride: bool,
    /// Whether only rolls are counted: targets then do no more than steer, and no turn is sat out.
    pub(super) counts_rolls: bool,
}

impl<'a> Game<'a> {
    pub(super) fn new(walk: &'a Walk) -> Result<Self> {
        let (board, tokens) = (&walk.board, walk.policy.rerolls());
        Error::check("re-roll tokens", tokens.into(), MAX_REROLLS.into())?;
        let mut game = Self {
            walk,
            cups: Vec::new(),
            region_cups: Vec::new(),
            remembers_stride: board.has_effect(Effect::MoveAgain),
            counts_rolls: false,
        };
        let mut moves = 0;
        for region in board.regions() {
            let dice = region
                .cells()
                .next()
                .map_or(&walk.dice, |cell| walk.dice_at(cell));
            let steps: usize = dice.rolls().outcomes().map(|roll| roll.steps().len()).sum();
            moves += region.size() as u64 * steps as u64;
            Error::check("cells times rolls", moves, MAX_MOVES as u64)?;
            let known = game.cups.iter().position(|cup| cup.dice == dice);
            game.region_cups.push(known.unwrap_or(game.cups.len()));
            if known.is_none() {
                game.cups
                    .push(Cup::new(dice, board.doubles().is_some(), tokens > 0)?);
            }
        }
        let what = "states to find the optimal policy";
        Error::check(what, game.optimal_states(), MAX_STATES as u64)?;
        Ok(game)
    }

    /// About how many states the search for the optimal policy has; none under a fixed one.
    fn optimal_states(&self) -> u64 {
        let Policy::Optimal { rerolls } = self.walk.policy else {
            return 0;
        };
        let regions = self.walk.board.regions().iter().zip(&self.region_cups);
        let states = regions.map(|(region, &cup)| {
            let [rolls, throws] = [self.cups[cup].rolls.len(), self.cups[cup].throws.len()];
            let for_each_token = (throws + 2 * rolls + 1) as u64;
            region.size() as u64 * (rolls as u64 + 1 + u64::from(rerolls) * for_each_token)
        });
        states.sum()
    }

    /// Refuses at once an optimal mean that the solver would give up on only after much work.
    pub(super) fn check_mean(&self) -> Result<()> {
        let work = self.optimal_states() * self.walk.targets.farthest() as u64;
        let what = "states times cells to the nearest target, to find the optimal mean";
        Error::check(what, work, MAX_OPTIMAL_WORK)
    }

    /// The index of the cup that is used on `cell`.
    pub(super) fn cup_index(&self, cell: Cell) -> usize {
        self.region_cups[self.walk.board.region_index(cell)]
    }

    pub(super) fn cup(&self, cell: Cell) -> &Cup<'a> {
        &self.cups[self.cup_index(cell)]
    }

    /// The player before the first turn. With `again`, to start on a target is not to be there yet.
    pub(super) fn start(&self, cell: Cell, again: bool) -> Result<Node> {
        let pawn = Pawn {
            cell: self.walk.board.ring().check(cell)?,
            status: Status::Free,
            tokens: self.walk.policy.rerolls(),
            may_reroll: false,
            doubles: 0,
            yet_to_land: again && self.walk.targets.contains(cell),
        };
        Ok(pawn.rest(0))
    }

    pub(super) fn is_target(&self, node: &Node) -> bool {
        node.has_arrived(&self.walk.targets)
    }

    /// The process from the `starts` to the targets. [`Phase::Asked`] leads where `asked` says.
    pub(super) fn process(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
    ) -> Result<DecisionProcess<Node, Action>> {
        let process = DecisionProcess::try_explore(starts.iter().copied(), MAX_STATES, |&node| {
            self.walk.control.check()?;
            let actions = if self.is_target(&node) {
                Vec::new()
            } else {
                self.actions(node)?
            };
            Ok::<_, Error>(actions.into_iter().map(move |action| match node.phase {
                Phase::Asked(index) => (action, asked[index].clone()),
                _ => (action, self.outcome(node, action).into()),
            }))
        })?;
        Ok(process
            .with_control(self.walk.control.clone())
            .with_simd(self.walk.simd)
            .with_instant_actions(|node, _| !node.is_resting()))
    }
}
