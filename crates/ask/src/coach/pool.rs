//! Lends the searches of one player to many threads, on boards of any size.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oddsmith::engine::{FourChance, GameId, Rules, Size};
use oddsmith::players::{Description, Recipe};
use oddsmith::search::Search;

use crate::{Context, Result};

/// Keeps a recipe for each size, and the idle searches, because their caches are costly to build.
pub(super) struct Pool {
    player: Description,
    four: FourChance,
    recipes: Mutex<HashMap<Size, Arc<Recipe>>>,
    /// The most recently used is last.
    idle: Mutex<Vec<(Size, Box<dyn Search>)>>,
}

impl Pool {
    pub(super) fn new(player: Description, four: FourChance) -> Self {
        Self {
            player,
            four,
            recipes: Mutex::default(),
            idle: Mutex::default(),
        }
    }

    pub(super) fn recipe(&self, size: Size) -> Result<Arc<Recipe>> {
        let mut recipes = lock(&self.recipes);
        if let Some(recipe) = recipes.get(&size) {
            return Ok(recipe.clone());
        }
        let recipe = Arc::new(self.player.recipe(Rules::new(size, self.four))?);
        recipes.insert(size, recipe.clone());
        Ok(recipe)
    }

    /// Lends `work` a search that has just started game `id`, and that the context's control can stop.
    pub(super) fn with<T>(
        &self,
        size: Size,
        id: GameId,
        context: &Context,
        work: impl FnOnce(&mut Box<dyn Search>, &Recipe) -> Result<T>,
    ) -> Result<T> {
        let recipe = self.recipe(size)?;
        let mut search = self.take(size).unwrap_or_else(|| recipe.build());
        search.start(recipe.rules(), id);
        search.set_limits(super::advice::limits(&recipe, context));
        let result = work(&mut search, &recipe);
        let mut idle = lock(&self.idle);
        idle.push((size, search));
        if idle.len() > 4 * context.threads().get() {
            idle.remove(0);
        }
        result
    }

    fn take(&self, size: Size) -> Option<Box<dyn Search>> {
        let mut idle = lock(&self.idle);
        let place = idle.iter().rposition(|entry| entry.0 == size)?;
        Some(idle.remove(place).1)
    }
}

/// What these mutexes guard is only ever replaced whole, so a panic cannot leave it half changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
