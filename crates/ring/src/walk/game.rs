//! A walk made ready for one question: its dice numbered, its size checked, and its graph explored.

use super::cup::Cup;
use super::node::{Action, Node, Pawn, Phase, Status};
use crate::limits::{MAX_MOVES, MAX_REROLLS};
use crate::markov::limits::MAX_STATES;
use crate::markov::{DecisionProcess, Distribution};
use crate::{Cell, Effect, Error, Policy, Result, Walk};

pub(super) type Process = DecisionProcess<Node, Action>;

pub(super) struct Game<'a> {
    pub(super) walk: &'a Walk,
    /// The policy that this question follows.
    pub(super) policy: Policy,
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
        let mut game = Self::with_policy(walk, walk.policy())?;
        // Without choices every policy is the same, and a chain is far cheaper than an optimisation.
        if game.policy.rule().is_none() && !game.has_choices() {
            game.policy = Policy::Nearest;
        }
        Ok(game)
    }

    /// The game for a question that has no goal to optimise.
    pub(super) fn fixed(walk: &'a Walk) -> Result<Self> {
        Self::with_policy(walk, walk.fixed_policy()?)
    }

    fn with_policy(walk: &'a Walk, policy: Policy) -> Result<Self> {
        let (board, tokens) = (&walk.board, policy.rerolls());
        Error::check("re-roll tokens", tokens.into(), MAX_REROLLS.into())?;
        let mut game = Self {
            walk,
            policy,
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
        Ok(game)
    }

    fn has_choices(&self) -> bool {
        let board = &self.walk.board;
        let mut rolls = self.cups.iter().flat_map(|cup| &cup.rolls);
        self.policy.rerolls() > 0
            || !board.links().is_empty()
            || board
                .regions()
                .iter()
                .any(|region| !region.is_one_way() || region.retreat().is_some())
            || board
                .all_effects()
                .any(|(_, effect)| matches!(effect, Effect::Offer { .. }))
            || rolls.any(|(roll, _)| roll.steps().len() > 1)
    }

    /// Refuses at once a process over these `cells` that would have too many states.
    fn check_states(&self, cells: impl Iterator<Item = Cell>) -> Result<()> {
        let Policy::Optimal { rerolls } = self.policy else {
            return Ok(());
        };
        let states = cells.map(|cell| {
            let [rolls, throws] = [self.cup(cell).rolls.len(), self.cup(cell).throws.len()];
            (rolls + 1 + rerolls as usize * (throws + 2 * rolls + 1)) as u64
        });
        let what = "states to find the best play; the policy `nearest` needs fewer";
        Error::check(what, states.sum(), MAX_STATES as u64)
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
            tokens: self.policy.rerolls(),
            may_reroll: false,
            doubles: 0,
            yet_to_land: again && self.walk.targets.contains(cell),
        };
        Ok(pawn.rest(0))
    }

    pub(super) fn starts(&self, cells: &[Cell]) -> Result<Vec<Node>> {
        cells
            .iter()
            .map(|&cell| self.start(cell, self.walk.again))
            .collect()
    }

    pub(super) fn is_target(&self, node: &Node) -> bool {
        node.has_arrived(&self.walk.targets)
    }

    /// The process from the `starts` to the targets. A player who ends a turn on a cell that
    /// `is_cut_off` stays there.
    pub(super) fn process(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
        is_cut_off: impl Fn(Cell) -> bool,
    ) -> Result<Process> {
        self.check_states(
            self.walk
                .board
                .ring()
                .cells()
                .filter(|&cell| !is_cut_off(cell)),
        )?;
        let process = Process::try_explore(starts.iter().copied(), MAX_STATES, |&node| {
            self.walk.control.check()?;
            let stays = node.is_resting() && is_cut_off(node.pawn.cell);
            let actions = if stays {
                Vec::new()
            } else {
                self.actions(node)?
            };
            Ok::<_, Error>(
                actions
                    .into_iter()
                    .map(move |action| (action, self.after(node, action, asked))),
            )
        })?;
        Ok(self.timed(process))
    }

    /// The process for questions about the next `turns` turns. A cell that is too far from every
    /// target is worth nothing in those, so it is not explored.
    pub(super) fn process_within(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
        turns: usize,
    ) -> Result<Process> {
        let board = &self.walk.board;
        let moves_again =
            [Effect::RollAgain, Effect::MoveAgain].map(|effect| board.has_effect(effect));
        let radius = match moves_again.contains(&true) || board.doubles().is_some() {
            true => u64::MAX,
            false => self.longest_move().saturating_mul(turns as u64),
        };
        let distances = self.walk.targets.optimistic_distances(board);
        self.process(starts, asked, |cell| u64::from(distances[cell.0]) > radius)
    }

    /// The most cells that one roll, or one step back, can move the player.
    pub(super) fn longest_move(&self) -> u64 {
        let rolls = self.cups.iter().flat_map(|cup| &cup.rolls);
        let steps = rolls.flat_map(|(roll, _)| roll.steps());
        steps.map(|steps| steps.unsigned_abs()).fold(1, u64::max)
    }

    /// Where an action leads. [`Phase::Asked`] leads where `asked` says.
    pub(super) fn after(
        &self,
        node: Node,
        action: Action,
        asked: &[Distribution<Node>],
    ) -> Distribution<Node> {
        match node.phase {
            Phase::Asked(index) => asked[index].clone(),
            _ => self.outcome(node, action).into(),
        }
    }

    /// Marks what takes a turn, and passes on the walk's settings.
    pub(super) fn timed(&self, process: Process) -> Process {
        process
            .with_control(self.walk.control.clone())
            .with_simd(self.walk.simd)
            .with_instant_actions(|node, _| !node.is_resting())
    }
}
