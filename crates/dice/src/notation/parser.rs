//! What the parser carries along, and what it hands back.

use std::ops::Range;

use super::note::Note;
use super::scanner::Scanner;
use super::tree::{Node, Syntax};
use crate::limits::{MAX_DICE, MAX_EXPRESSION_DICE, MAX_EXPRESSION_FACES, MAX_OUTCOMES};

/// What a text may contain.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(super) most_dice: usize,
    pub(super) most_faces: usize,
    /// Whether the digits of a weight count once for each die that has it.
    pub(super) weighs_each_die: bool,
    pub(super) allows_names: bool,
}

impl Rules {
    pub(crate) const DICE: Self = Self {
        most_dice: MAX_DICE,
        most_faces: MAX_OUTCOMES,
        weighs_each_die: true,
        allows_names: false,
    };

    pub(crate) const DICE_WITH_NAMES: Self = Self {
        allows_names: true,
        ..Self::DICE
    };

    pub(crate) const EXPRESSION: Self = Self {
        most_dice: MAX_EXPRESSION_DICE,
        most_faces: MAX_EXPRESSION_FACES,
        weighs_each_die: false,
        allows_names: true,
    };
}

#[derive(Debug, Clone)]
pub(crate) struct Parsed {
    pub(crate) root: Node,
    /// Each use of a name, in lower case, with its place.
    pub(crate) names: Vec<(String, Range<usize>)>,
    pub(crate) notes: Vec<Note>,
}

pub(super) struct Parser<'a> {
    pub(super) scanner: Scanner<'a>,
    pub(super) rules: Rules,
    /// The brackets that are open.
    pub(super) depth: usize,
    /// The dice so far.
    pub(super) dice: usize,
    /// The digits in the weights so far.
    pub(super) digits: usize,
    pub(super) names: Vec<(String, Range<usize>)>,
    pub(super) notes: Vec<Note>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, rules: Rules) -> Self {
        Self {
            scanner: Scanner::new(text),
            rules,
            depth: 0,
            dice: 0,
            digits: 0,
            names: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// A node for what was taken from `start` on.
    pub(super) fn node(&self, start: usize, syntax: Syntax) -> Node {
        Node {
            syntax,
            place: self.scanner.since(start),
        }
    }

    pub(super) fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(super) fn without_spaces(&self, place: Range<usize>) -> String {
        self.scanner.text[place].split_whitespace().collect()
    }

    pub(super) fn is_in_brackets(&self, node: &Node) -> bool {
        self.scanner.text[node.place.clone()].starts_with('(')
    }
}
