//! The prints of the usual tools, the forms other than a plain matrix, and what must not be guessed.

use oddsmith_markov::format::{Dynamics, Form, FormatError, Model, Naming, ReadOptions, Warning};
use oddsmith_markov::ratio;

use crate::matrices::{OZ, entries};
use crate::support::{matrix, strings};

fn repaired(text: &str) -> Result<Model, FormatError> {
    Model::parse_with(text, ReadOptions::default().with_repair(true))
}

fn warnings(model: &Model) -> String {
    strings(model.reading().unwrap().warnings()).join("\n")
}

#[test]
fn the_prints_of_the_usual_tools() {
    for case in include_str!("prints.txt").split("====\n") {
        let (head, text) = case.split_once('\n').unwrap();
        let (about, names) = head.split_once(" | ").unwrap();
        let model = Model::parse(text).unwrap_or_else(|error| panic!("{about}: {error}"));
        assert_eq!(entries(&model), matrix(OZ), "{about}");
        assert_eq!(
            model.names().collect::<Vec<_>>().join(","),
            names,
            "{about}"
        );
        assert_eq!(warnings(&model), "", "{about}");
    }
}

#[test]
fn a_terminals_colours_are_skipped() {
    let plain = "\ta\tb\na\t\t1\nb\t0.5\t0.5\n";
    let coloured = plain.replace("0.5", "\u{1B}[1;32m0.5\u{1B}[0m");
    let read = |text| entries(&Model::parse(text).unwrap());
    assert_eq!(read(&coloured), read(plain));
}

#[test]
fn a_reading_says_what_was_skipped() {
    let model =
        repaired("Visits\nfrom,a,b,All\na,1,3,4\nb,2,2,4\nAll,3,5,8\nSource: a diary\n").unwrap();
    let reading = model.reading().unwrap();
    assert_eq!(
        (reading.form(), reading.states(), reading.naming()),
        (Form::Matrix, 2, Naming::RowsAndColumns)
    );
    assert_eq!(reading.skipped_lines(), [1, 6]);
    assert_eq!(reading.skipped_parts(), ["the margin `All`"]);
}

#[test]
fn a_repair_mends_rounding_and_counts() {
    for (text, expected) in [
        ("33.3,66.7\n49.9,50", "333/1000 667/1000; 499/999 500/999"),
        ("0.3,0.3,0.3\n1,0,0\n0,0,2", "1/3 1/3 1/3; 1 0 0; 0 0 1"),
        (
            "0.333333,0.666667\n0.123456,0.876544",
            "1/3 2/3; 1929/15625 13696/15625",
        ),
        ("12.000 4.000\n0.000 3.000", "3/4 1/4; 0 1"),
        (",a,b,c\na,1,1,2\nc,,,", "1/4 1/4 1/2; 0 1 0; 0 0 1"),
        (",a,All\na,1/2,1/2\nAll,1/2,1/2", "1/2 1/2; 1/2 1/2"),
        (",0,1,All\n0,1,3,4\n1,2,2,4\nAll,3,5,8", "1/4 3/4; 1/2 1/2"),
        ("a b 3\na a 1", "1/4 3/4; 0 1"),
    ] {
        let model = repaired(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(entries(&model), matrix(expected), "{text:?}");
    }
}

#[test]
fn a_repair_covers_for_nothing_else() {
    for (text, cause) in [
        ("0.5,0.3\n0,1", "neither rounding nor counts"),
        ("0.51,0.5\n0.49,0.5", "transposed"),
        ("90,50\n10,50", "transposed"),
        ("1,1\n0,0", "transposed"),
        (";a;b\na;1.000;300\nb;4;6", "`1.000`"),
        (",a,b,n\na,0.5,0.5,7\nb,1,0,12", "no row is called `n`"),
        (",a,b\na,1,3\nb,?,?", "`?`"),
        (",a,b,c\na,1,3,0\nb,1,1,1\nc,not,yet,known", "`not`"),
        ("0 0 1\n1 0 0\nNaN NaN NaN", "NaN"),
        ("A B C\nA 5 3 2\nB 6 4\nC 1", "line 3"),
        ("0.5 0.5\n1 0\ninitial distribution: 0.3 0.7", "line 3"),
        ("[[1 0 ... 0 0]\n [0 0 ... 0 1]]", "left out"),
        ("P = [0.5 0.5; 0.5 0.5]'", "would change"),
        ("[[0.5, 0.5], [1, 0]", "never closed"),
        ("P <- matrix(c(0.9, 0.1,\n 0.5, 0.5), nrow = 2)", "R code"),
        ("from,to,p\na,a,1\na,b,x\nb,a,1", "line 3"),
        ("a,b,1\nb,a,1\nb,b", "line 3"),
        ("year,from,to,n\n2020,a,a,1\n2021,a,a,4", "`year`"),
        ("2 3\n0 1 2\n1 0 5\n1 1 1", "rates"),
        ("2 3\n0 1 1\n1 0 1", "declares 3 transitions"),
        ("ctmc\n0 1 2\n1 0 5", "continuous-time"),
        ("2 2 3\n1 1 4\n1 2 4\n2 1 1", "MatrixMarket"),
        (
            "%%MatrixMarket matrix coordinate real general\n2 2 2\n0 1 1\n1 1 1",
            "counts from 1",
        ),
        (
            "%%MatrixMarket matrix array real general\n2 2\n1\n0\n0",
            "declares 4 entries",
        ),
        (
            "%%MatrixMarket matrix array complex general\n1 1\n1 0",
            "complex",
        ),
        (
            "%%MatrixMarket matrix coordinate real general\n2000000 2000000 0",
            "only 0",
        ),
    ] {
        match repaired(text) {
            Ok(model) => panic!("{text:?} was read as {}", model.reading().unwrap()),
            Err(error) => assert!(error.to_string().contains(cause), "{text:?}: {error}"),
        }
    }
}

#[test]
fn a_guess_is_never_silent() {
    for (text, warning) in [
        (",R,S\nSunny,0.1,0.9\nRainy,0.5,0.5", "position"),
        (",b,c\na,1,0\nb,0,1\nc,1,0", "nothing leads to"),
        (",a,b,Summe\na,1,3,4\nb,2,2,4", "`Summe`"),
        ("1 3 4\n2 2 4\n3 5 8", "sums of the others"),
        ("0,0,5\n0,1,5\n1,0,3", "list of edges"),
    ] {
        let warnings = warnings(&repaired(text).unwrap());
        assert!(warnings.contains(warning), "{text:?}: {warnings}");
    }
    let thirds = Model::parse("0.6666666667 0.3333333333\n0 1").unwrap();
    assert!(matches!(
        thirds.reading().unwrap().warnings(),
        [Warning::Rounded(_)]
    ));
}

#[test]
fn the_form_can_be_named() {
    let options = ReadOptions::default()
        .with_repair(true)
        .with_form("edges".parse::<Form>().unwrap());
    let model = Model::parse_with("0,0,5\n0,1,5\n1,0,3", options).unwrap();
    assert_eq!(
        (entries(&model), warnings(&model)),
        (matrix("1/2 1/2; 1 0"), String::new())
    );
    assert!(Model::parse_with("0,1\n1,0", options).is_err());
}

#[test]
fn names_match_across_normalisation_but_keep_their_signs() {
    let model = Model::parse(",to Cafe\u{301},to A,to A-\nCafé,0,1,0\nA-,0,0,1\nA,1,0,0").unwrap();
    assert_eq!(entries(&model), matrix("0 0 1; 0 1 0; 1 0 0"));
    assert_eq!(model.select("CAFE\u{301}"), Ok([0].into()));
    assert!(Model::parse("é,0,1\ne\u{301},1,0").is_err());
}

#[test]
fn choices_make_a_decision_process() {
    for text in [
        "2 3 4\n0 0 0 1 stay\n0 1 0 0.5 go\n0 1 1 0.5 go\n1 0 1 1",
        "mdp\n0 1 0 0.5 go\n1 0 1 1\n0 0 0 1 stay\n0 1 1 0.5 go",
        "state,action,next_state,probability\n0,stay,0,1\n0,go,0,0.5\n1,stay,1,1\n0,go,1,0.5",
    ] {
        let model = Model::parse(text).unwrap();
        assert!(matches!(model.dynamics(), Dynamics::Process(_)));
        assert!(
            model
                .to_drn()
                .contains("action stay\n\t\t0 : 1\n\taction go\n\t\t0 : 1/2\n\t\t1 : 1/2"),
            "{text}"
        );
    }
}

#[test]
fn a_reward_without_a_name_keeps_its_place() {
    for (names, cost, unnamed) in [("cost  ", 2, 1), (" cost ", 1, 2)] {
        let text = format!(
            "@type: DTMC\n@reward_models\n{names}\n@nr_states\n1\n@model\nstate 0 [0.6666666667, 0.3333333333]\n0 : 1"
        );
        let model = repaired(&text).unwrap();
        assert_eq!(model.reward("cost").unwrap().of_step(0), ratio(cost, 3));
        assert_eq!(
            model.reward("reward").unwrap().of_step(0),
            ratio(unnamed, 3)
        );
    }
}
