//! Lends the searches of one described player to many threads, on boards of any size.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use oddsmith::engine::{FourChance, GameId, Rules, Size};
use oddsmith::players::{Description, Recipe};
use oddsmith::search::Search;

use crate::error::Result;
use crate::sync::lock;

/// Keeps a recipe for each size, and the searches that are idle: their caches are costly to build.
pub(crate) struct Pool {
    player: Description,
    four: FourChance,
    threads: NonZeroUsize,
    recipes: Mutex<HashMap<Size, Arc<Recipe>>>,
    /// The most recently used last.
    idle: Mutex<Vec<(Size, Box<dyn Search>)>>,
}

impl Pool {
    pub(crate) fn new(player: Description, four: FourChance, threads: NonZeroUsize) -> Self {
        Self {
            player,
            four,
            threads,
            recipes: Mutex::default(),
            idle: Mutex::default(),
        }
    }

    pub(crate) fn recipe(&self, size: Size) -> Result<Arc<Recipe>> {
        let mut recipes = lock(&self.recipes);
        if let Some(recipe) = recipes.get(&size) {
            return Ok(recipe.clone());
        }
        let recipe = Arc::new(self.player.recipe(Rules::new(size, self.four))?);
        recipes.insert(size, recipe.clone());
        Ok(recipe)
    }

    /// Lends `work` a search that has just started game `id`.
    pub(crate) fn with<T>(
        &self,
        size: Size,
        id: GameId,
        work: impl FnOnce(&mut Box<dyn Search>, &Recipe) -> Result<T>,
    ) -> Result<T> {
        let recipe = self.recipe(size)?;
        let mut search = self.take(size).unwrap_or_else(|| recipe.build());
        search.start(recipe.rules(), id);
        let result = work(&mut search, &recipe);
        let mut idle = lock(&self.idle);
        idle.push((size, search));
        if idle.len() > 4 * self.threads.get() {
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
