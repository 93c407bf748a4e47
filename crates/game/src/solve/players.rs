//! Solutions and saved policies as players. Lend one to play with it on several threads.

use super::{Policy, Solution};
use crate::{Game, Player, Rng};

// The solver may hold the rules in another form than the match does, such as by reference.
macro_rules! perfect_player {
    ($(<$($value:ident)?> $player:ty => $method:ident),*) => {$(
        impl<G: Game, H, $($value)?> Player<G> for $player
        where
            H: Game<State = G::State, Action = G::Action>,
        {
            fn choose(&mut self, _: &G, state: &G::State, _: &mut Rng) -> Option<G::Action> {
                self.$method(state)
            }
        }
    )*};
}

perfect_player!(
    <V> Solution<H, V> => best,
    <V> &Solution<H, V> => best,
    <> Policy<H> => action,
    <> &Policy<H> => action
);
