//! At the limit of a rule's cost, the validator passes nothing that the server refuses.

use crdsmith_runtime::validate::{Reason, Validator};
use crdsmith_tests::cluster::Cluster;
use crdsmith_tests::corpus::CrdVersion;
use crdsmith_tests::crds::{crd_of, object};
use serde_json::{Map, Value, json};

use crate::answers::{Row, rows};

/// What the padding leaves of a rule's budget, near enough.
const SPARE_COST: usize = 2000;

/// The server's estimate for a CRD allows about a hundred such rules.
const RULES_IN_A_CRD: usize = 40;

/// Expressions of kinds that the recorded answers have few of. `self` is a list of words.
const EXTRA_EXPRESSIONS: &[&str] = &[
    "self.all(a, self.exists_one(b, a == b))",
    "self.all(a, a == 'none') || self.exists(a, a != 'none')",
    "self.map(a, {'k': a}).filter(m, has(m.k) && m.k != '').size()",
    "self.map(a, 1).size() + self.map(a, a.size() > 3, a).size()",
    "self.transformMap(i, a, a).size() + self.transformMapEntry(i, a, {a: i}).size()",
    "self.map(a, [a, a][a.size() % 2]).indexOf('none')",
    "self.map(a, 1 / (a.size() - 3) + self.join().size()).size()",
    "self.exists_one(a, int(a) > self.join().size())",
    "int(self[0]) + self.map(a, a + a).size()",
    "self.transformMapEntry(i, a, {a: i}).exists(k, k.matches('^[0-9]+$'))",
    "self.isSorted() || self.min() < self.max()",
    "self.all(a, string(bytes(a)) == a && !(a in ['a', 'b']) && a in self)",
    "self.all(a, format.dns1123Subdomain().validate(a).hasValue() || format.uri().validate(a).hasValue())",
    "self[?3].optMap(a, a + a) == self[?3].optFlatMap(a, optional.of(a + a))",
    "self.all(a, (a.size() > 3 ? self : [a])[0] != '' && type(a) == string)",
    "sets.equivalent(self, self) && sets.intersects(self, ['a'])",
    "self.all(a, dyn(a) + dyn('') != '' && !(dyn(a) in dyn([])))",
];

/// The expression under `self.value`, and after it a padding that costs one more for every ten bytes of `self.fine`.
fn schema(row: &Row) -> Value {
    let expression = row.expression.replace("self", "self.value");
    let coarse = json!({"type": "array", "maxItems": 999, "items": {"type": "boolean"}});
    let fine = json!({"type": "string", "maxLength": 10 * SPARE_COST});
    let mut schema = object(json!({"value": row.schema, "coarse": coarse, "fine": fine}));
    let padding = "sets.intersects(self.coarse, self.coarse) && self.fine.contains('a')";
    let rule = format!("(string({expression}).size() >= 0 || self.fine != '') && {padding}");
    schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
    schema
}

fn document(kind: &str, position: usize, row: &Row, padding: usize) -> Value {
    let field = json!({"value": row.value, "coarse": vec![true; 999], "fine": "a".repeat(10 * padding - 5)});
    json!({"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": "a"}, format!("r{position}"): field})
}

fn cases() -> Vec<Row> {
    let step = if std::env::var_os("CRDSMITH_DIFFERENTIAL").is_some() {
        1
    } else {
        40
    };
    let shapes = EXTRA_EXPRESSIONS.iter().map(|expression| Row {
        expression: (*expression).to_owned(),
        schema: json!({"type": "array", "maxItems": 9, "items": {"type": "string", "maxLength": 60}}),
        value: json!(["one", "a second and longer word", "3", "four".repeat(15)]),
        result: None,
    });
    let recorded = ["functions.jsonl", "compositions.jsonl", "corners.jsonl"].map(rows);
    shapes
        .chain(recorded.into_iter().flatten().step_by(step))
        .collect()
}

/// Installs a CRD with a field for each row, less those whose rules the server does not allow in a new CRD.
async fn install<'a>(
    cluster: &Cluster,
    kind: String,
    rows: &'a [Row],
) -> (Value, String, Vec<(usize, &'a Row)>) {
    let mut rows = Vec::from_iter(rows.iter().enumerate());
    loop {
        let fields = rows
            .iter()
            .map(|(position, row)| (format!("r{position}"), schema(row)));
        let crd = crd_of("example.com", &kind, object(Map::from_iter(fields).into()));
        let Err(error) = cluster.try_install(crd.clone()).await else {
            return (crd, kind, rows);
        };
        let (refusal, before) = (error.to_string(), rows.len());
        rows.retain(|(position, _)| !refusal.contains(&format!("properties[r{position}]")));
        assert!(rows.len() < before, "{refusal}");
    }
}

#[tokio::test]
async fn the_bounds_of_a_cost_hold_the_servers() {
    let Some(cluster) = Cluster::start_without_cbor().await else {
        return;
    };
    let (cases, mut crds) = (cases(), Vec::new());
    for (number, rows) in cases.chunks(RULES_IN_A_CRD).enumerate() {
        crds.push(install(&cluster, format!("Batch{number}"), rows).await);
    }

    let (mut wrong, mut compared) = (Vec::new(), 0);
    let paddings = Vec::from_iter(1..SPARE_COST);
    for (crd, kind, rows) in &crds {
        let server = cluster
            .endpoint(CrdVersion::served(crd).next().unwrap())
            .dry_run();
        let validator = Validator::new(crd, "v1").unwrap();
        for &(position, row) in rows {
            let padded = |padding| document(kind, position, row, padding);
            let reason = |padding: &usize| {
                validator
                    .validate(padded(*padding))
                    .err()
                    .map(|errors| errors[0].reason)
            };
            let last_passed = paddings.partition_point(|padding| reason(padding).is_none());
            if last_passed == 0 {
                continue;
            }
            compared += 1;
            let doubtful = paddings[last_passed..]
                .iter()
                .take_while(|padding| reason(padding) == Some(Reason::NotEvaluated));
            let first_refused = last_passed + doubtful.count() + 1;
            // The server folds a few more constants, such as `- -1`, so a refusal may be one unit early.
            for (padding, is_valid) in [(last_passed, true), (first_refused + 1, false)] {
                if server.create(&padded(padding)).await.is_ok() != is_valid {
                    let (mut low, mut high) = (0, SPARE_COST);
                    while high - low > 1 {
                        let middle = low.midpoint(high);
                        match server.create(&padded(middle)).await {
                            Ok(_) => low = middle,
                            Err(_) => high = middle,
                        }
                    }
                    wrong.push(format!(
                        "{} on {}: we pass up to {last_passed} and refuse from {first_refused}, but the server passes up to {low}",
                        row.expression, row.value
                    ));
                }
            }
        }
    }
    println!("{compared} of {} rules were compared", cases.len());
    assert!(
        compared > cases.len() * 3 / 4,
        "{compared} of {}",
        cases.len()
    );
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
