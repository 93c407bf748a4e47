//! Writes a model for Graphviz.

use super::{Model, printable};
use crate::integer::quotient;

impl Model {
    /// The model as a Graphviz graph. An action is a dot between its state and its outcomes.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph {\n  rankdir=LR\n");
        for (state, labels) in self.labels_by_state().into_iter().enumerate() {
            let lines = [escaped(&self.name(state))]
                .into_iter()
                .chain(labels.into_iter().map(escaped));
            dot += &format!(
                "  s{state} [label=\"{}\"]\n",
                lines.collect::<Vec<_>>().join("\\n")
            );
            for (index, action) in self.choices(state) {
                let mut tail = format!("s{state}");
                if let Some(action) = action {
                    let name = escaped(&action.to_string());
                    dot += &format!("  a{index} [shape=point]\n");
                    dot += &format!("  {tail} -> a{index} [label=\"{name}\", arrowhead=none]\n");
                    tail = format!("a{index}");
                }
                let row = self.rows().row(index);
                for (next, weight) in row.entries() {
                    dot += &format!(
                        "  {tail} -> s{next} [label=\"{}\"]\n",
                        quotient(weight, row.total)
                    );
                }
            }
        }
        dot + "}\n"
    }
}

/// Graphviz expands backslashes and character entities even inside quotes.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
