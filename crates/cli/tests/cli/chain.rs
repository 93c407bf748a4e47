//! The `chain` command: its questions, exports and refusals.

use serde_json::{Value, json};

use crate::support::{Outcome, run_with_input};

const OZ: &str = ",rain,nice,snow\nrain,0.5,0.25,0.25\nnice,0.5,0,0.5\nsnow,0.25,0.25,0.5\n";

const RISK: &str = "@type: MDP\n@reward_models\ncost\n@nr_states\n3\n@model\n\
    state 0 init\naction slow [1]\n0 : 2/3\n1 : 1/3\naction bold [5]\n1 : 1/2\n2 : 1/2\n\
    state 1 won over\naction 0\n1 : 1\nstate 2 over\naction 0\n2 : 1\n";

fn chain(line: &str, file: &str) -> Outcome {
    let words = ["chain"].into_iter().chain(line.split(' ')).chain(["-"]);
    run_with_input(&words.collect::<Vec<_>>(), file)
}

fn cases(kind: &str) -> Vec<(Value, Outcome)> {
    let all: Value = serde_json::from_str(include_str!("chains.json")).unwrap();
    let ask = |case: &Value| {
        let words: Vec<_> = case["ask"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .collect();
        (
            case.clone(),
            chain(
                &(words.join(" ") + " --json"),
                case["csv"].as_str().unwrap(),
            ),
        )
    };
    all[kind].as_array().unwrap().iter().map(ask).collect()
}

#[test]
fn independently_computed_cases() {
    for (case, outcome) in cases("answered") {
        let report = outcome.json();
        for (key, expected) in case.as_object().unwrap() {
            if !["about", "csv", "ask"].contains(&key.as_str()) {
                assert_eq!(&report[key], expected, "{}", case["about"]);
            }
        }
    }
    for (case, outcome) in cases("refused") {
        outcome.refused(case["names"][0].as_str().unwrap());
    }
}

#[test]
fn every_question_about_a_chain() {
    let report = chain("reach --target nice,snow --turns 2 --json", OZ).json();
    assert_eq!(report["states"], json!(["rain", "nice", "snow"]));
    assert_eq!(report["values"], json!(["3/4", "1", "1"]));
    assert!(report["seconds"].is_f64());
    assert_eq!(
        chain("quantile --from nice --target snow --chance 90%", OZ).text(),
        "6\n"
    );
    assert_eq!(
        chain("absorption --json", "1,0,0\n1/3,0,2/3\n0,0,1").json()["chances"][1],
        json!(["0", "2/3", "1"])
    );
    assert!(
        chain("steps --target snow", OZ)
            .text()
            .contains("3.3333  10/3")
    );
    assert!(chain("stationary", OZ).text().contains("20.00%  1/5"));
    assert!(chain("classes", OZ).text().contains("rain, nice, snow"));
    chain("steps --target hail", OZ).refused("there are rain, nice, snow");
}

#[test]
fn a_decision_process_gives_its_policy() {
    let first = |line: &str| {
        let report = chain(&format!("{line} --json"), RISK).json();
        format!("{} {}", report["values"][0], report["policy"][0]).replace('"', "")
    };
    assert_eq!(first("reach --target won --goal max"), "1 slow");
    assert_eq!(first("reach --target won --goal max --turns 1"), "1/2 bold");
    assert_eq!(first("steps --target over --goal min"), "1 bold");
    assert_eq!(
        first("steps --target over --goal min --reward cost --variance"),
        "3 slow"
    );
    assert_eq!(first("steps --target won --goal max"), "inf bold");
    chain("reach --target won", RISK).refused("--goal");
    chain("stationary", RISK).refused("decision process");
}

#[test]
fn changes_are_made_only_on_request() {
    let thirds = "0.333,0.333,0.333\n1,0,0\n1,0,0\n";
    chain("stationary", thirds).refused("--repair");
    let repaired = chain("stationary --repair --json", thirds);
    assert!(repaired.stderr.contains("read it as 1/3, 1/3, 1/3"));
    assert_eq!(
        repaired.json()["distributions"],
        json!([["3/5", "1/5", "1/5"]])
    );
    chain("stationary", "1/2,1\n1/2,0").refused("--transpose");
    assert_eq!(
        chain("stationary --transpose --json", "1/2,1\n1/2,0").json()["distributions"],
        json!([["2/3", "1/3"]])
    );
}

#[test]
fn exports_read_back() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["oz.drn", "oz.CSV"] {
        let path = folder.path().join(name);
        run_with_input(
            &["chain", "export", "-", "--out", path.to_str().unwrap()],
            OZ,
        )
        .text();
        let again = chain(
            "steps --target snow --json",
            &std::fs::read_to_string(path).unwrap(),
        );
        assert_eq!(again.json()["values"], json!(["10/3", "8/3", "0"]));
    }
    assert!(
        chain("export --out - --format dot", OZ)
            .text()
            .contains("s1 -> s2 [label=\"1/2\"]")
    );
    chain("export --out oz.txt", OZ).refused(".drn, .csv or .dot");
}

#[test]
fn visits_and_whereabouts() {
    let absorbing = "0.5,0.25,0.25\n0.25,0.25,0.5\n0,0,1\n";
    let visits = chain("visits --from 0 --json", absorbing).json();
    assert_eq!(visits["values"], json!(["12/5", "4/5", "inf"]));
    let after = |from: &str| {
        let line = format!("after --from {from} --turns 2 --json");
        chain(&line, "0.9,0.1\n0.5,0.5\n")
    };
    assert_eq!(after("0").json()["values"], json!(["43/50", "7/50"]));
    assert_eq!(
        after("0=1/2,1=50%").json()["values"],
        json!(["39/50", "11/50"])
    );
    after("0=1/2,1=1/3").refused("5/6");
    after("0=1/2,1").refused("STATE=CHANCE");
}

#[test]
fn lengths_and_classes_of_a_decision_process() {
    let length = chain("length --target won --goal min --turns 2 --json", RISK).json();
    assert_eq!(length["chances"], json!(["0", "1/3", "2/9"]));
    assert_eq!(length["later"], "4/9");
    let median = chain("quantile --target won --goal min --chance 1/2", RISK);
    assert_eq!(median.text(), "2\n");
    let classes = chain("classes --json", RISK).json();
    let first = json!({ "states": ["0"], "closed": false, "period": 1 });
    assert_eq!(classes["classes"][0], first);
}

#[test]
fn digits_give_bounds_in_place_of_values() {
    let steps = chain("steps --target won --goal min --digits 3 --json", RISK).json();
    let exactly = |text: &str| json!([text, text]);
    assert_eq!(
        steps["bounds"],
        json!([exactly("3.00000"), exactly("0.00000"), exactly("inf")])
    );
    assert_eq!(
        (&steps["policy"][0], steps.get("values")),
        (&json!("slow"), None)
    );
    let soon = chain(
        "reach --target won --goal max --turns 2 --digits 1 --json",
        RISK,
    )
    .json();
    assert_eq!(soon["bounds"][0], json!(["0.666", "0.667"]));
    assert!(
        chain("reach --target snow --digits 2", OZ)
            .text()
            .contains("at most")
    );
    chain("steps --target snow --digits 1001", OZ).refused("1000 digits");
    chain("steps --target snow --digits 3 --variance", OZ).refused("--variance");
}

#[test]
fn a_refusal_for_long_fractions_points_to_digits() {
    let stay = format!("0.{}", "9".repeat(3000));
    let file = format!("{stay},1e-3000\n0,1\n");
    chain("reach --target 1 --turns 1000", &file).refused("--digits");
    let bounded = chain("reach --target 1 --turns 1000 --digits 2 --json", &file).json();
    assert_eq!(bounded["bounds"][0], json!(["9.99e-2998", "1.001e-2997"]));
}

#[test]
fn a_discount_needs_no_target() {
    let cost = chain("steps --reward cost --discount 90% --goal min --json", RISK).json();
    assert_eq!(cost["values"], json!(["5/2", "0", "0"]));
    assert_eq!(
        chain("steps --discount 1/2 --json", OZ).json()["values"][0],
        "2"
    );
    chain("steps --discount 2", OZ).refused("from 0 to 1");
    chain("steps", OZ).refused("--target");
}

#[test]
fn the_default_start_is_the_state_labelled_init() {
    let file = |first: &str| {
        format!(
            "@type: DTMC\n@nr_states\n3\n@model\nstate 0 {first}\naction 0\n2 : 1\n\
             state 1 init\naction 0\n0 : 1\nstate 2 goal\naction 0\n2 : 1\n"
        )
    };
    let after = chain("after --turns 1 --json", &file("")).json();
    assert_eq!(after["values"], json!(["1", "0", "0"]));
    assert_eq!(after["start"], "1");
    let visits = chain("visits", &file("")).text();
    assert!(visits.starts_with("start: 1\n"), "{visits}");
    for question in [
        "after --turns 1",
        "visits",
        "length --target goal --turns 2",
        "quantile --target goal --chance 1",
    ] {
        chain(question, &file("init")).refused("--from");
    }
}

#[test]
fn an_answer_names_its_goal_reward_and_start() {
    let line = "steps --target over --goal max --reward cost";
    let report = chain(&format!("{line} --json"), RISK).json();
    assert_eq!([&report["goal"], &report["reward"]], ["max", "cost"]);
    assert!(
        chain(line, RISK)
            .text()
            .starts_with("reward: cost; policy: the greatest mean")
    );
    let median = chain(
        "quantile --from rain=1/3,nice=2/3 --target snow --chance 1/2",
        OZ,
    );
    assert!(median.stderr.contains("start: rain=1/3,nice=2/3"));
}

#[test]
fn a_length_is_refused_where_the_goal_determines_no_policy() {
    chain("length --target won --goal max --turns 2", RISK).refused("reach --turns");
    chain("quantile --target 2 --goal min --chance 1/4", RISK).refused("reach --turns");
}

#[test]
fn every_question_takes_digits() {
    let ask = |line: &str, file| chain(&format!("{line} --digits 1 --json"), file).json();
    let absorbing = "1/3,1/3,1/3\n0,1,0\n0,0,1\n";
    assert_eq!(
        ask("stationary", "0,1\n1/2,1/2")["bounds"][0][0],
        json!(["0.333", "0.334"])
    );
    assert_eq!(
        ask("absorption", absorbing)["bounds"][1][0],
        json!(["0.500", "0.500"])
    );
    assert_eq!(ask("visits", absorbing)["bounds"][1], json!(["inf", "inf"]));
    assert_eq!(
        ask("after --turns 3", absorbing)["bounds"][0],
        json!(["0.0370", "0.0371"])
    );
    let length = ask("length --target 1,2 --turns 2", absorbing);
    assert_eq!(length["bounds"][2], json!(["0.222", "0.223"]));
    assert_eq!(length["later_bounds"], json!(["0.111", "0.112"]));
    let quantile = ask("quantile --target 1,2 --chance 8/9", absorbing);
    assert_eq!(
        (&quantile["turns"], &quantile["bounds"]),
        (&json!("2"), &json!(["2", "2"]))
    );
}

#[test]
fn from_answers_for_one_start() {
    let steps = chain("steps --target snow --from nice --variance --json", OZ).json();
    assert_eq!(
        (&steps["states"], &steps["values"]),
        (&json!(["nice"]), &json!(["8/3"]))
    );
    assert_eq!(
        steps["variances"][0],
        chain("steps --target snow --variance --json", OZ).json()["variances"][1]
    );
    let mixed = chain("steps --target snow --from rain=1/2,nice=1/2 --json", OZ).json();
    assert_eq!(mixed["values"], json!(["3"]));
    let best = chain(
        "reach --target won --goal min --from init --digits 1 --json",
        RISK,
    )
    .json();
    assert_eq!(
        (&best["bounds"], &best["policy"]),
        (&json!([["0.500", "0.500"]]), &json!(["bold"]))
    );
}
