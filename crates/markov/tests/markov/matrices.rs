//! Matrices as people save and type them.

use oddsmith_markov::format::{Dynamics, FormatError, Model, ReadOptions};
use oddsmith_markov::{BigRational, Chain};

use crate::support::{chain, matrix, strings};

pub(crate) const OZ: &str = "1/2 1/4 1/4; 1/2 0 1/2; 1/4 3/4 0";

pub(crate) fn entries(model: &Model) -> Vec<Vec<BigRational>> {
    let Dynamics::Chain(chain) = model.dynamics() else {
        panic!("not a chain")
    };
    chain.to_matrix().unwrap()
}

#[track_caller]
fn assert_reads(text: &str, expected: &str, names: &str) {
    let model = Model::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(entries(&model), matrix(expected), "{text:?}");
    assert_eq!(
        model.names().collect::<Vec<_>>().join("|"),
        names,
        "{text:?}"
    );
}

#[test]
fn bare_matrices() {
    for text in [
        "1/2,1/4,1/4\n1/2,0,1/2\n1/4,3/4,0",
        "\u{FEFF}0.5,0.25,0.25\r\n0.5,,0.5\r\n0.25,0.75,\r\n",
        ".5, .25, .25\r.5, 0, .5\r.25, .75, 0\r",
        "0,5;0,25;0,25\n0,5;-;0,5\n0,25;0,75;0\n;;\n;;\n",
        "0,5 0,25 0,25\n0,5 0 0,5\n0,25 0,75 0\n",
        "\"0,5\",\"0,25\",\"0,25\"\n\"0,5\",0,\"0,5\"\n\"0,25\",\"0,75\",0\n",
        "50 %\t25 %\t25 %\n50 %\t\t50 %\n25 %\t75 %\t\n",
        "  ½\t\t¼   ¼\n\n  ½\t\t0   ½\n\n  ¼\t\t¾   0\n",
        "# saved by numpy in 2024\n5.0e-01 2.5e-01 2.5E-01\n5.0e-01 0.0e+00 5.0e-01\n2.5e-01 7.5e-01 0\n",
        "sep=;\nModel 2;;\nExported;2024;\n\n.5;.25;.25;\n.5;0;.5;\n.25;.75;0;\nSource: a textbook\n",
        "Weather 2024\n.5 .25 .25\n.5 0 .5\n.25 .75 0\n",
        "3\n.5 .25 .25\n.5 0 .5\n.25 .75 0\n",
        ",,,\n,.5,.25,.25\n,.5,0,.5\n,.25,.75,0\n",
        "[[0.5, 0.25, 0.25],\n [0.5, 0, 0.5], [0.25, 0.75, 0]]",
        "[[0.5  0.25 0.25]\n [0.5  0.   0.5 ]\n [0.25 0.75 0.  ]]\n",
        "[.5 .25 .25; .5 0 .5; .25 .75 0]",
    ] {
        assert_reads(text, OZ, "0|1|2");
    }
}

#[test]
fn named_matrices() {
    for text in [
        ",rain,nice,snow\nrain,.5,.25,.25\nnice,.5,0,.5\nsnow,.25,.75,0\n",
        "from \\ to,Rain ,NICE,to snow\nrain,.5,.25,.25\nnice,.5,0,.5\nsnow,.25,.75\n",
        ",snow,nice,rain\nrain,.25,.25,.5\nnice,.5,0,.5\nsnow,0,.75,.25\n",
        "\"rain\" \"nice\" \"snow\"\n\"rain\" .5 .25 .25\n\"nice\" .5 0 .5\n\"snow\" .25 .75 0\n",
        "snow,nice,rain\nrain,.25,.25,.5\nnice,.5,0,.5\nsnow,0,.75,.25\n",
        "rain,nice,snow\n.5,.25,.25\n.5,0,.5\n.25,.75,0\n",
        "snow,nice,rain,\n.25,.25,.5,rain\n.5,0,.5,nice\n0,.75,.25,snow\n",
        ",rain,nice,snow,seen\nrain,.5,.25,.25,yes\nnice,.5,0,.5,yes\nsnow,.25,.75,0,no\n",
        "# rain,nice,snow\n.5,.25,.25\n.5,0,.5\n.25,.75,0\n",
        "rain,.5,.25,.25\nnice,.5,0,.5\nsnow,.25,.75,0\n",
        ",rain,nice,snow\n,-,-,-\nrain,.5,.25,.25\nnice,.5,0,.5\nsnow,.25,.75,0\n",
        "Oz;;;;\n;rain;nice;snow;Sum\nrain;.5;.25;.25;1\nnice;.5;;.5;1\nsnow;.25;.75;;1\nTotal;1.25;1;.75;3\n",
        "state,rain,nice,snow,note\n,p,p,p,\nrain,.5,.25,.25,wet\nnice,.5,0,.5,\nsnow,.25,.75,0,cold\n",
        "| | rain | nice | snow |\n|---|--:|--:|--:|\n| rain | .5 | .25 | .25 |\n| nice | .5 | 0 | .5 |\n| snow | .25 | .75 | 0 |\n",
    ] {
        assert_reads(text, OZ, "rain|nice|snow");
    }
}

#[test]
fn states_named_by_numbers() {
    for text in [
        ",1,2,3\n1,.5,.25,.25\n2,.5,0,.5\n3,.25,.75,0\n",
        "state,3,2,1\n1,.25,.25,.5\n2,.5,0,.5\n3,0,.75,.25\n",
        "  1 2 3\n1 .5 .25 .25\n2 .5 0 .5\n3 .25 .75 0\n",
        "1,2,3\n.5,.25,.25\n.5,0,.5\n.25,.75,0\n",
        "1,.5,.25,.25\n2,.5,0,.5\n3,.25,.75,0\n",
    ] {
        assert_reads(text, OZ, "1|2|3");
        let model = Model::parse(text).unwrap();
        assert_eq!(model.select("1"), Ok([0].into()));
        assert!(model.select("0").is_err());
    }
    assert_reads(",0,1\n0,0,1\n1,1,0\n", "0 1; 1 0", "0|1");
    assert_reads(",0.5,1.0\n0.5,0,1\n1.0,1,0\n", "0 1; 1 0", "0.5|1.0");
    assert_reads(
        ",0,1,2+\n0,,1,\n1,,,1\n2+,,,1\n",
        "0 1 0; 0 0 1; 0 0 1",
        "0|1|2+",
    );
}

#[test]
fn empty_cells_at_the_edges_are_zeros() {
    assert_reads(",1\n,1\n", "0 1; 0 1", "0|1");
    assert_reads("1,\n1,\n", "1 0; 1 0", "0|1");
    assert_reads(",0,1\n0,1,0\n1,0,0\n", "0 0 1; 0 1 0; 1 0 0", "0|1|2");
    assert_reads("a,,1,\nb,,,1\nc,,,1\n", "0 1 0; 0 0 1; 0 0 1", "a|b|c");
    assert_reads("1", "1", "0");
}

#[test]
fn faults_are_named() {
    for (text, cause) in [
        ("", "no matrix"),
        ("1/2,1/2\n", "1 rows and 2 columns"),
        ("0,1\n1,0\n1,0\n", "3 rows and 2 columns"),
        ("1/2,1/2\n\n1\n", "line 3: `1` does not have as many"),
        (
            "0,1,0\n0,O.5,.5\n0,0,1\n",
            "line 2, column 2: `O.5` is not a number",
        ),
        ("1e-10001,1\n0,1\n", "`1e-10001` has an exponent"),
        (",a,b\na,0,1\nc,1,0\n", "no column is called `c`"),
        (",a,b,c\na,0,1,0\nb,1,0,0\n", "no row is called `c`"),
        ("a,0,1\na,1,0\n", "two states are called `a`"),
        ("a,b\n0,1\n1,0\nc,d\n0,1\n1,0\n", "4 rows"),
        (
            ".5,.167,.334\n0,1,0\n0,0,1\n",
            "sums to 1001/1000 (rounded from 1/2, 1/6, 1/3?)",
        ),
    ] {
        let message = Model::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn ten_bad_rows_are_listed() {
    let text = format!("{}\n", ["1/2"; 12].join(",")).repeat(12);
    let Err(FormatError::NotStochastic { rows, more: 2, .. }) = Model::parse(&text) else {
        panic!()
    };
    assert_eq!(
        (rows.len(), rows[9].as_str()),
        (
            10,
            "row 9 (line 10) sums to 6 (neither rounding nor counts explain that)"
        )
    );
}

#[test]
fn a_repair_says_what_it_changed() {
    let text = "0.08333333333,0.1666666667,0.75\n1,2,1\n0,0,0\n";
    let model = Model::parse_with(text, ReadOptions::default().with_repair(true)).unwrap();
    assert_eq!(entries(&model), matrix("1/12 1/6 3/4; 1/4 1/2 1/4; 0 0 1"));
    let repairs = strings(model.repairs());
    assert!(repairs[0].ends_with("read it as 1/12, 1/6, 3/4"));
    assert_eq!(repairs[1], "row 1 (line 2) summed to 4: divided it by that");
    assert_eq!(repairs.len(), 3);
}

#[test]
fn names_stay_text_in_every_format() {
    let names = ["=1+1", "a \"b\", c", "-1", "x\ny\\N&lt;[1]"];
    let chain: Chain = chain("0 1 0 0; 0 0 1 0; 0 0 0 1; 1/3 0 0 2/3");
    let model = Model::from_chain(&chain, |&state| names[state].to_owned());

    let csv = model.to_csv().unwrap();
    assert!(csv.starts_with(",'=1+1,\"a \"\"b\"\", c\",'-1,"), "{csv}");
    let again = Model::parse(&csv).unwrap();
    assert!(again.names().eq(model.names()));
    assert_eq!(entries(&again), entries(&model));

    let again = Model::parse(&model.to_drn()).unwrap();
    assert_eq!(entries(&again), entries(&model));
    assert_eq!(again.select("a 'b', c"), Ok([1].into()));
    assert!(model.to_dot().contains(r#"[label="x y\\N&amp;lt;[1]"]"#));
}

#[test]
fn the_smallest_number_survives_being_written_as_a_fraction() {
    let options = ReadOptions::default().with_repair(true);
    let model = Model::parse_with("1,1e-10000\n0,1", options).unwrap();
    assert_eq!(
        Model::parse(&model.to_drn()).unwrap().to_csv(),
        model.to_csv()
    );
}
