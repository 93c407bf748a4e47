//! The rules of a walk, as a graph of every moment at which chance or the player acts.

use super::Position;
use crate::dice::{Throws, numbered};
use crate::limits::{MAX_MOVES, MAX_OPTIMAL_WORK, MAX_REROLLS};
use crate::markov::limits::MAX_STATES;
use crate::markov::{DecisionProcess, Distribution};
use crate::{Cell, Effect, Error, Move, Policy, Result, Roll, Situation, Walk};

/// The player, in the middle of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pawn {
    pub(super) cell: Cell,
    pub(super) tokens: u32,
    /// Whether a token is left, and none has been spent in this turn.
    pub(super) may_reroll: bool,
}

impl Pawn {
    pub(super) fn after_reroll(self) -> Self {
        Self {
            tokens: self.tokens - 1,
            may_reroll: false,
            ..self
        }
    }

    pub(super) fn rest(self, waiting: u32) -> Node {
        Node::Resting(
            Position {
                cell: self.cell,
                waiting,
            },
            self.tokens,
        )
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// Between turns, with so many tokens. Only leaving this takes time.
    Resting(Position, u32),
    /// Looking at the throw with this index, and free to re-roll.
    Thrown(Pawn, usize),
    /// About to move by the roll with this index.
    Moving(Pawn, usize),
    /// On a cell whose effect is still to come.
    Landed(Pawn),
    /// About to take the choice with this index, in a request for advice.
    Asked(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// Let chance act, or keep the throw.
    Proceed,
    /// The index is into the throw's re-rolls.
    Reroll(usize),
    Move(Move),
}

pub(super) struct Game<'a> {
    pub(super) walk: &'a Walk,
    pub(super) rolls: Vec<&'a Roll>,
    pub(super) roll_chances: Distribution<usize>,
    /// Known only if there are tokens.
    throws: Option<Throws>,
}

impl<'a> Game<'a> {
    pub(super) fn new(walk: &'a Walk) -> Result<Self> {
        let (cells, tokens) = (walk.board.ring().size() as u64, walk.policy.rerolls());
        Error::check("re-roll tokens", tokens.into(), MAX_REROLLS.into())?;
        let rolls: Vec<&Roll> = walk.dice.rolls().outcomes().collect();
        let steps: usize = rolls.iter().map(|roll| roll.steps().len()).sum();
        Error::check("cells times rolls", cells * steps as u64, MAX_MOVES as u64)?;
        let throws = (tokens > 0).then(|| Throws::of(&walk.dice)).transpose()?;
        let game = Self {
            walk,
            rolls,
            roll_chances: numbered(walk.dice.rolls()),
            throws,
        };
        let what = "states to find the optimal policy";
        Error::check(what, game.optimal_states(), MAX_STATES as u64)?;
        Ok(game)
    }

    /// About how many states the search for the optimal policy has; none under a fixed one.
    fn optimal_states(&self) -> u64 {
        let Policy::Optimal { rerolls } = self.walk.policy else {
            return 0;
        };
        let rolls = self.rolls.len() as u64;
        let with_token = self
            .throws
            .as_ref()
            .map_or(0, |throws| throws.all.len() as u64 + 2 * rolls + 1);
        self.walk.board.ring().size() as u64 * (rolls + 1 + u64::from(rerolls) * with_token)
    }

    /// Refuses at once an optimal mean that the solver would give up on only after much work.
    pub(super) fn check_mean(&self) -> Result<()> {
        let work = self.optimal_states() * self.walk.targets.farthest() as u64;
        let what = "states times cells to the nearest target, to find the optimal mean";
        Error::check(what, work, MAX_OPTIMAL_WORK)
    }

    pub(super) fn throws(&self) -> &Throws {
        self.throws
            .as_ref()
            .expect("only a player with tokens looks at throws")
    }

    pub(super) fn start(&self, cell: Cell) -> Result<Node> {
        let cell = self.walk.board.ring().check(cell)?;
        Ok(Node::Resting(cell.into(), self.walk.policy.rerolls()))
    }

    pub(super) fn is_target(&self, node: &Node) -> bool {
        matches!(node, Node::Resting(position, _) if self.walk.targets.contains(position.cell))
    }

    pub(super) fn situation<'s>(&'s self, cell: Cell, roll: &'s Roll) -> Situation<'s> {
        Situation {
            targets: &self.walk.targets,
            cell,
            roll,
        }
    }

    /// What the policy may do, in the order in which ties are broken.
    pub(super) fn actions(&self, node: Node) -> Result<Vec<Action>> {
        Ok(match node {
            Node::Thrown(_, throw) => {
                let rerolls = (0..self.throws().all[throw].rerolls.len()).map(Action::Reroll);
                [Action::Proceed].into_iter().chain(rerolls).collect()
            }
            Node::Moving(pawn, roll) => {
                let situation = self.situation(pawn.cell, self.rolls[roll]);
                let Some(rule) = self.walk.policy.rule() else {
                    return Ok(situation
                        .nearest_first()
                        .into_iter()
                        .map(Action::Move)
                        .collect());
                };
                let chosen = rule.choose(&situation);
                let legal = situation.moves().find(|&option| option == chosen);
                vec![Action::Move(legal.ok_or(Error::IllegalMove(pawn.cell))?)]
            }
            _ => vec![Action::Proceed],
        })
    }

    pub(super) fn outcome(&self, node: Node, action: Action) -> Distribution<Node> {
        match (node, action) {
            (Node::Resting(Position { cell, waiting }, tokens), _) => {
                let pawn = Pawn {
                    cell,
                    tokens,
                    may_reroll: tokens > 0,
                };
                match waiting {
                    0 => self.roll(pawn),
                    _ => Distribution::certain(pawn.rest(waiting - 1)),
                }
            }
            (Node::Thrown(pawn, throw), Action::Reroll(index)) => {
                let (_, rolls) = &self.throws().all[throw].rerolls[index];
                rolls.map(|&roll| Node::Moving(pawn.after_reroll(), roll))
            }
            (Node::Thrown(pawn, throw), _) => {
                Distribution::certain(Node::Moving(pawn, self.throws().all[throw].roll))
            }
            (Node::Moving(pawn, _), Action::Move(chosen)) => {
                Distribution::certain(self.land(pawn, chosen.landing))
            }
            (Node::Landed(pawn), _) => match self.walk.board.effect(pawn.cell) {
                Some(effects) => effects.and_then(|&effect| self.suffer(pawn, effect)),
                None => Distribution::certain(pawn.rest(0)),
            },
            (Node::Moving(..) | Node::Asked(_), _) => Distribution::certain(node),
        }
    }

    pub(super) fn land(&self, pawn: Pawn, cell: Cell) -> Node {
        let pawn = Pawn { cell, ..pawn };
        match self.walk.board.effect(cell) {
            Some(_) if !self.walk.targets.contains(cell) => Node::Landed(pawn),
            _ => pawn.rest(0),
        }
    }

    fn roll(&self, pawn: Pawn) -> Distribution<Node> {
        if pawn.may_reroll {
            return self
                .throws()
                .chances
                .map(|&throw| Node::Thrown(pawn, throw));
        }
        self.roll_chances.map(|&roll| Node::Moving(pawn, roll))
    }

    fn suffer(&self, pawn: Pawn, effect: Effect) -> Distribution<Node> {
        Distribution::certain(match effect {
            Effect::Nothing => pawn.rest(0),
            Effect::GoTo(cell) => self.land(pawn, cell),
            Effect::LoseTurns(turns) => pawn.rest(turns),
            Effect::RollAgain => return self.roll(pawn),
        })
    }

    /// The process from the `starts` to the targets. [`Node::Asked`] leads where `asked` says.
    pub(super) fn process(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
    ) -> Result<DecisionProcess<Node, Action>> {
        let process = DecisionProcess::try_explore(starts.iter().copied(), MAX_STATES, |&node| {
            self.walk.stop.check()?;
            let actions = if self.is_target(&node) {
                Vec::new()
            } else {
                self.actions(node)?
            };
            Ok::<_, Error>(actions.into_iter().map(move |action| match node {
                Node::Asked(index) => (action, asked[index].clone()),
                _ => (action, self.outcome(node, action)),
            }))
        })?;
        Ok(process
            .with_stop(self.walk.stop.clone())
            .with_instant_actions(|node, _| !matches!(node, Node::Resting(..))))
    }
}
