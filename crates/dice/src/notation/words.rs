//! Says in English what an expression rolls, so that a reader can see how it was understood.

use super::tree::{Die, Node, Syntax};
use crate::operator::{Again, AgainKind, Condition, Function, Operator, Relation, Selection};

pub(crate) fn in_words(root: &Node) -> String {
    match is_condition(root) {
        true => format!("whether {}", statement(root)),
        false => number(root),
    }
}

fn is_condition(node: &Node) -> bool {
    use Operator::{And, Compare, Or};
    matches!(
        node.syntax,
        Syntax::Not | Syntax::Fold(And | Or | Compare(_))
    )
}

/// A clause that is true or false.
fn statement(node: &Node) -> String {
    let joined = |word: &str| {
        let clause = |part: &Node| match part.syntax {
            Syntax::Fold(Operator::And | Operator::Or) => format!("({})", statement(part)),
            _ => statement(part),
        };
        node.parts.iter().map(clause).collect::<Vec<_>>().join(word)
    };
    match node.syntax {
        Syntax::Fold(Operator::And) => joined(" and "),
        Syntax::Fold(Operator::Or) => joined(" or "),
        Syntax::Not => format!("it is false that {}", joined("")),
        Syntax::Fold(Operator::Compare(relation)) => {
            let side = |part: &Node| match part.syntax {
                Syntax::Fold(Operator::Add | Operator::Multiply) => number(part),
                _ => operand(part),
            };
            format!(
                "{} is {}{}",
                side(&node.parts[0]),
                comparison(relation),
                side(&node.parts[1])
            )
        }
        _ => format!("{} is not 0", operand(node)),
    }
}

fn comparison(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "less than ",
        Relation::AtMost => "at most ",
        Relation::Equal => "",
        Relation::Unequal => "not ",
        Relation::AtLeast => "at least ",
        Relation::Greater => "more than ",
    }
}

/// A number inside a longer phrase, in brackets if its end would be unclear.
fn operand(node: &Node) -> String {
    use Operator::{Max, Min};
    match node.syntax {
        Syntax::Fold(Max | Min) => number(node),
        Syntax::Fold(_) | Syntax::Not | Syntax::If | Syntax::Block(_) | Syntax::Repeat => {
            format!("({})", number(node))
        }
        _ => number(node),
    }
}

fn number(node: &Node) -> String {
    let parts = &node.parts;
    let each = || parts.iter().map(operand);
    match &node.syntax {
        Syntax::Number(number) => number.to_string(),
        Syntax::Name(name) => name.clone(),
        Syntax::Negate => format!("minus {}", operand(&parts[0])),
        Syntax::Abs => format!("the absolute value of {}", operand(&parts[0])),
        Syntax::Fold(Operator::Add) => {
            let term = |(index, part): (usize, &Node)| match (index, &part.syntax) {
                (0, _) => operand(part),
                (_, Syntax::Negate) => format!(" {}", number(part)),
                _ => format!(" plus {}", operand(part)),
            };
            parts.iter().enumerate().map(term).collect()
        }
        Syntax::Fold(Operator::Multiply) => each().collect::<Vec<_>>().join(" times "),
        Syntax::Fold(operator @ (Operator::DivideDown | Operator::DivideUp)) => {
            let way = if *operator == Operator::DivideUp {
                "up"
            } else {
                "down"
            };
            format!(
                "{} divided by {}, rounded {way}",
                operand(&parts[0]),
                operand(&parts[1])
            )
        }
        Syntax::Fold(Operator::Max) => format!("the highest of {}", listed(each(), "and")),
        Syntax::Fold(Operator::Min) => format!("the lowest of {}", listed(each(), "and")),
        Syntax::Fold(_) | Syntax::Not => format!("1 if {}, otherwise 0", statement(node)),
        Syntax::If => {
            let branch = |branch: &[Node]| match branch {
                [condition, value] => {
                    format!("if {}, {}", statement(condition), branch_value(value))
                }
                _ => branch_value(&branch[0]),
            };
            parts
                .chunks(2)
                .map(branch)
                .collect::<Vec<_>>()
                .join("; otherwise ")
        }
        Syntax::Block(names) => block(names, parts),
        Syntax::Repeat => format!(
            "the sum of {} rolls of {}",
            amount(&parts[0]),
            operand(&parts[1])
        ),
        Syntax::Call(function) => call(*function, parts),
        Syntax::Pick if parts.len() == 1 => format!("any one of {}", pool(&parts[0])),
        Syntax::Pick => format!("a choice of {}", listed(each(), "or")),
        _ if is_one_die(node) => pool(node),
        _ => format!("the sum of {}", pool(node)),
    }
}

fn branch_value(node: &Node) -> String {
    match node.syntax {
        Syntax::If | Syntax::Block(_) => operand(node),
        _ => number(node),
    }
}

fn block(names: &[String], parts: &[Node]) -> String {
    let (values, rest) = parts.split_at(names.len());
    let mut text = in_words(&rest[0]);
    if rest.len() > 1 {
        text += &format!(
            ", given that {}",
            listed(rest[1..].iter().map(statement), "and")
        );
    }
    if !names.is_empty() {
        let named = names
            .iter()
            .zip(values)
            .map(|(name, value)| match value.is_pool() {
                true => format!("{name} is {}", pool(value)),
                false => format!("{name} is {}", branch_value(value)),
            });
        text += &format!(", where {}", listed(named, "and"));
    }
    text
}

fn call(function: Function, parts: &[Node]) -> String {
    let dice = pool(&parts[0]);
    match function {
        Function::Sum => format!("the sum of {dice}"),
        Function::Count(relation) => format!(
            "how many of {dice} are {}{}",
            comparison(relation),
            operand(&parts[1])
        ),
        Function::Matches => format!("the size of the largest set of equal values in {dice}"),
        Function::Straight => {
            format!("the length of the longest run of consecutive values in {dice}")
        }
        Function::Distinct => format!("the number of different values in {dice}"),
        Function::Beats => {
            format!(
                "how many of {dice} beat their opposite in {}, with both sorted from the highest",
                pool(&parts[1])
            )
        }
    }
}

fn is_one_die(node: &Node) -> bool {
    match &node.syntax {
        Syntax::Dice(_) | Syntax::Draw(_) => node.parts[0].literal() == Some(1),
        Syntax::Select(selection) => !selection.drops() && node.parts[1].literal() == Some(1),
        Syntax::Again(again) => {
            let inner = &node.parts[0];
            again.kind != AgainKind::Explode && (inner.is_in_brackets || is_one_die(inner))
        }
        _ => !node.is_pool(),
    }
}

/// A number of dice, which may itself be rolled.
fn amount(node: &Node) -> String {
    match node.syntax {
        Syntax::Number(_) | Syntax::Name(_) => number(node),
        _ => format!("({})", number(node)),
    }
}

fn pool(node: &Node) -> String {
    let parts = &node.parts;
    match &node.syntax {
        Syntax::Dice(die) => dice(&parts[0], die),
        Syntax::Draw(deck) => {
            let cards = if parts[0].literal() == Some(1) {
                "card"
            } else {
                "cards"
            };
            format!(
                "{} {cards} drawn from a deck of {}",
                amount(&parts[0]),
                faces(deck, "copies")
            )
        }
        Syntax::Group => format!("({})", listed(parts.iter().map(operand), "and")),
        Syntax::Merge => format!("({})", listed(parts.iter().map(pool), "and")),
        Syntax::Select(selection) => {
            let which = match selection {
                Selection::KeepHighest => "the highest",
                Selection::KeepLowest => "the lowest",
                Selection::DropHighest => "all but the highest",
                Selection::DropLowest => "all but the lowest",
            };
            match parts[1].literal() {
                Some(1) => format!("{which} of {}", pool(&parts[0])),
                _ => format!("{which} {} of {}", amount(&parts[1]), pool(&parts[0])),
            }
        }
        Syntax::Again(again) => match &parts[0] {
            inner if inner.is_in_brackets => format!("({}) ({})", number(inner), rule(again)),
            inner @ Node {
                syntax: Syntax::Select(_),
                ..
            } => format!("({}) ({})", pool(inner), rule(again)),
            inner => format!("{} ({})", pool(inner), rule(again)),
        },
        _ => operand(node),
    }
}

fn dice(count: &Node, die: &Die) -> String {
    const SIDES: [&str; 12] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    let (count, noun) = match count.literal() {
        Some(1) => ("one".to_owned(), "die"),
        _ => (amount(count), "dice"),
    };
    match *die {
        Die::Numbered(sides @ 1..=12) => {
            format!("{count} {}-sided {noun}", SIDES[sides as usize - 1])
        }
        Die::Numbered(20) => format!("{count} twenty-sided {noun}"),
        Die::Numbered(sides) => format!("{count} {sides}-sided {noun}"),
        Die::Fate => format!("{count} Fate {noun}"),
        Die::Listed(_) => format!("{count} {noun} with the faces {}", faces(die, "weight")),
    }
}

fn faces(die: &Die, weight_name: &str) -> String {
    let runs = die.runs().into_iter().map(|(run, weight)| {
        let faces = match run.into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first} to {last}"),
        };
        match weight.numer() == weight.denom() {
            true => faces,
            false => format!("{faces} ({weight_name}: {weight})"),
        }
    });
    listed(runs, "and")
}

fn rule(again: &Again) -> String {
    let trigger = |&Condition(relation, face): &Condition| match relation {
        Relation::Unequal => format!("anything but {face}"),
        _ => format!("{}{face}", comparison(relation)),
    };
    let faces = match again.triggers.is_empty() {
        true => "the highest face".to_owned(),
        false => listed(again.triggers.iter().map(trigger), "or"),
    };
    match again.kind {
        AgainKind::Reroll => format!("rolled again while showing {faces}"),
        AgainKind::RerollOnce => format!("rolled again once on {faces}"),
        AgainKind::Explode => format!("with an extra die for each that shows {faces}"),
        AgainKind::Compound(None) => format!("each rolled again and added to on {faces}"),
        AgainKind::Compound(Some(1)) => {
            format!("each rolled again and added to on {faces}, at most once")
        }
        AgainKind::Compound(Some(times)) => {
            format!("each rolled again and added to on {faces}, at most {times} times")
        }
    }
}

/// "a, b and c"
fn listed(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    match items.is_empty() {
        true => last,
        false => format!("{} {conjunction} {last}", items.join(", ")),
    }
}
