//! Building a board, one checked step at a time.

use oddsmith_dice::is_name;

use super::names::{self, Names};
use crate::limits::{MAX_DOUBLES, MAX_LINKS, MAX_PARAMETERS, MAX_REGIONS};
use crate::{
    Board, Cell, Doubles, Encounter, Error, Expression, Link, PolicyName, Region, Result, Ring,
};

/// Building a board. Each step checks the whole board, so parameters come before their use.
impl Board {
    /// A board with one cell for each name, clockwise from 0. An empty name leaves a cell unnamed.
    ///
    /// # Errors
    ///
    /// If there are no names, or too many.
    pub fn named(names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let names = Names::new(names);
        let ring = Ring::new(names.len())?;
        Ok(Self {
            names,
            ..ring.into()
        })
    }

    /// Divides the cells among `regions`, in order.
    ///
    /// # Errors
    ///
    /// If their sizes do not add up to the board's, one is empty, two have the same name, or one
    /// refers to a cell outside itself.
    pub fn with_regions(mut self, regions: impl IntoIterator<Item = Region>) -> Result<Self> {
        self.regions = regions.into_iter().collect();
        Error::check("regions", self.regions.len() as u64, MAX_REGIONS as u64)?;
        let mut cells = 0;
        for region in &mut self.regions {
            region.first = cells;
            cells += Ring::new(region.size())?.size();
            region.check()?;
        }
        if cells != self.ring.size() {
            let size = self.ring.size();
            let fault = format!("the regions have {cells} cells, but the board has {size}");
            return Err(Error::BadRule(fault));
        }
        let mut named = self.regions.iter().filter_map(|r| Some((r.name()?, r)));
        if let Some((name, _)) = named.find(|&(name, region)| self.region(name) != Some(region)) {
            return Err(Error::BadRule(format!("two regions are called {name:?}")));
        }
        self.resolve()
    }

    /// Adds links.
    ///
    /// # Errors
    ///
    /// If a link leads off the board or to its own cell, or its test does not give a probability.
    pub fn with_links(mut self, links: impl IntoIterator<Item = Link>) -> Result<Self> {
        self.links.extend(links);
        Error::check("links", self.links.len() as u64, MAX_LINKS as u64)?;
        self.resolve()
    }

    /// Declares named numbers that dice and tests may use, each with its value.
    ///
    /// # Errors
    ///
    /// If dice notation could not hold a name, or the board cannot work with these values.
    pub fn with_parameters(
        mut self,
        parameters: impl IntoIterator<Item = (impl AsRef<str>, i64)>,
    ) -> Result<Self> {
        for (name, value) in parameters {
            let name = names::key(name.as_ref());
            if !is_name(&name) {
                return Err(Error::BadRule(format!(
                    "{name:?} cannot name a parameter: it must be one word, and not read as dice"
                )));
            }
            self.parameters.insert(name, value);
        }
        let count = self.parameters.len() as u64;
        Error::check("parameters", count, MAX_PARAMETERS as u64)?;
        self.resolve()
    }

    /// Changes the values of parameters that the board has declared.
    ///
    /// # Errors
    ///
    /// If it has no such parameter, or cannot work with these values.
    pub fn with_values(
        mut self,
        values: impl IntoIterator<Item = (impl AsRef<str>, i64)>,
    ) -> Result<Self> {
        for (name, value) in values {
            let name = names::key(name.as_ref());
            self.parameter(&name)?;
            self.parameters.insert(name, value);
        }
        self.resolve()
    }

    /// Gives cells their encounters, in place of any that they had. An [`Effect`](crate::Effect),
    /// or a distribution of effects, converts into an encounter.
    ///
    /// # Errors
    ///
    /// If a cell is off the board, an encounter is invalid (such as a trial that can be neither
    /// passed nor left), or the effects form an endless cycle.
    pub fn with_encounters(
        mut self,
        encounters: impl IntoIterator<Item = (Cell, Encounter)>,
    ) -> Result<Self> {
        self.encounters.extend(encounters);
        self.resolve()
    }

    /// Lets a double give another roll. A [`Walk`](crate::Walk) then needs dice that can roll one.
    ///
    /// # Errors
    ///
    /// If the limit is 0 or too high, or the penalty could not be a cell's effect.
    pub fn with_doubles(mut self, doubles: Doubles) -> Result<Self> {
        if let Some((limit, penalty)) = doubles.penalty() {
            Error::check("doubles in a row", limit.into(), MAX_DOUBLES.into())?;
            if limit == 0 {
                return Err(Error::BadRule("a limit on doubles is at least 1".into()));
            }
            self.check_effect(penalty, None)?;
        }
        self.doubles = Some(doubles);
        Ok(self)
    }

    /// Sets the dice of the regions that have none of their own. They may name parameters.
    ///
    /// # Errors
    ///
    /// If they name an unknown parameter, or are too large.
    pub fn with_dice(mut self, dice: Expression) -> Result<Self> {
        self.dice = Some(dice);
        self.resolve()
    }

    /// States what the board leaves out of the real game. The command prints it with every answer.
    #[must_use]
    pub fn with_assumptions(self, text: &str) -> Self {
        let assumptions = names::tidy(text);
        Self {
            assumptions,
            ..self
        }
    }

    /// Sets the default policy of a [`Walk`](crate::Walk) on this board.
    #[must_use]
    pub fn with_policy(self, policy: PolicyName) -> Self {
        let policy = Some(policy);
        Self { policy, ..self }
    }
}
