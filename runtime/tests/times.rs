//! `DateTime` and `Duration` keep any text, and give jiff the values that Kubernetes means.

use crdsmith_runtime::{DateTime, Duration};
use serde_json::{from_value, json};

#[test]
fn any_string_is_written_as_it_was_read() {
    for text in ["9999-12-31t23:59:59.50+00:00", "90m", "", "soon"] {
        let time: DateTime = from_value(json!(text)).unwrap();
        let length: Duration = from_value(json!(text)).unwrap();
        assert_eq!(json!([time, length]), json!([text, text]));
        assert_eq!((time.as_str(), &*length.to_string()), (text, text));
    }
    assert!(from_value::<Duration>(json!(90)).is_err());
}

#[cfg(feature = "jiff")]
mod values {
    use crdsmith_runtime::jiff::{SignedDuration, Timestamp};

    use super::*;

    #[test]
    fn the_defaults_are_zero() {
        assert_eq!((&DateTime::default()).try_into(), Ok(Timestamp::UNIX_EPOCH));
        assert_eq!((&Duration::default()).try_into(), Ok(SignedDuration::ZERO));
    }

    #[test]
    fn each_spelling_of_a_time_gives_its_instant() {
        let last = Timestamp::MAX.to_string();
        for (text, expected) in [
            ("2030-01-02t03:04:05z", "2030-01-02T03:04:05Z"),
            ("2030-01-02T03:04:05,50Z", "2030-01-02T03:04:05.5Z"),
            ("2030-01-01T00:00:00+05:30", "2029-12-31T18:30:00Z"),
            ("2030-01-01T00:00:00-30:00", "2030-01-02T06:00:00Z"),
            ("1969-12-31T23:59:59.25Z", "1969-12-31T23:59:59.25Z"),
            (
                "2030-01-02T03:04:05.1234567899999Z",
                "2030-01-02T03:04:05.123456789Z",
            ),
            ("9999-12-31T23:59:59Z", &last),
            ("9999-12-31T00:00:00+12:00", "9999-12-30T12:00:00Z"),
        ] {
            let time = DateTime::from(text).timestamp().unwrap();
            assert_eq!(time.to_string(), expected, "{text}");
        }
    }

    #[test]
    fn the_calendar_agrees_with_jiff() {
        let first = DateTime::from(Timestamp::MIN);
        assert_eq!(first.as_str(), "0000-01-01T00:00:00Z");
        let seconds = first.timestamp().unwrap().as_second()..Timestamp::MAX.as_second();
        for second in seconds.step_by(7_654_321) {
            let time = Timestamp::new(second, 1000).unwrap();
            assert_eq!(DateTime::from(time).timestamp(), Ok(time));
        }
    }

    #[test]
    fn other_texts_are_no_time() {
        for text in [
            "",
            "2030-01-02",
            "2030-01-02T03:04:05",
            "2030-01-02T03:04:05.Z",
            "2030-01-02T03:04:05Zé",
            "2030-01-02T03:04:05+01",
            "2030-01-02T24:00:00Z",
            "2030-00-02T03:04:05Z",
            "2030-13-02T03:04:05Z",
            "2100-02-29T03:04:05Z",
            "+030-01-02T03:04:05Z",
        ] {
            let error = DateTime::from(text).timestamp().unwrap_err().to_string();
            assert!(error.ends_with(&format!("found {text:?}")), "{error}");
        }
    }

    #[test]
    fn durations_read_as_in_go() {
        const SECOND: i128 = 1_000_000_000;
        let read = |text| Some(Duration::from(text).signed_duration().ok()?.as_nanos());
        for (text, nanoseconds) in [
            ("0", 0),
            ("-0", 0),
            ("+.5m2.h", 7230 * SECOND),
            ("-1s1m1s", -62 * SECOND),
            ("1us1\u{b5}s1\u{3bc}s1.9ns", 3001),
            ("0.25000000000000000000000001ms", 250_000),
            ("-2562047h47m16.854775808s", i64::MIN.into()),
        ] {
            assert_eq!(read(text), Some(nanoseconds), "{text}");
        }
        for text in [
            "", "-", "1", "00", "s", ".s", "1.2.3s", "1d", "1H", "1h 1m", "1h-1m", "1h1", "--1s",
            "PT1H", "2562048h",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn durations_are_written_in_whole_units() {
        for (length, text) in [
            (SignedDuration::ZERO, "0s"),
            (SignedDuration::from_mins(90), "1h30m"),
            (SignedDuration::from_millis(1500), "1s500ms"),
            (SignedDuration::from_nanos(-1001), "-1us1ns"),
        ] {
            assert_eq!(Duration::from(length).as_str(), text);
            assert_eq!(Duration::from(text).signed_duration(), Ok(length));
        }
        let longest = Duration::from(std::time::Duration::MAX).signed_duration();
        assert_eq!(longest, Ok(SignedDuration::from_nanos(i64::MAX)));
    }

    /// The validator has a parser of its own, which CEL's `duration()` calls.
    #[cfg(feature = "validate")]
    #[test]
    fn durations_read_as_in_the_validator() {
        let rules = json!([{"rule": "int(duration(self.text)) == self.nanoseconds"}]);
        let properties = json!({"text": {"type": "string"}, "nanoseconds": {"type": "integer"}});
        let schema =
            json!({"type": "object", "properties": properties, "x-kubernetes-validations": rules});
        let version = json!({"name": "v1", "schema": {"openAPIV3Schema": schema}});
        let crd = json!({"spec": {"group": "a.io", "names": {"kind": "A"}, "versions": [version]}});
        let validator = crdsmith_runtime::validate::Validator::new(&crd, "v1").unwrap();

        let numbers = "|0|-1|+.5|2.|.|1.2.3|0.3333333333333333333333|2562047|-9223372036854775808";
        let units =
            "|ns|us|\u{b5}s|\u{3bc}s|ms|s|m|h|d|H|h47m16.854775807s|h47m16.854775808s|m-1s|m 1s";
        for number in numbers.split('|') {
            for text in units.split('|').map(|unit| format!("{number}{unit}")) {
                let ours = Duration::from(&*text).signed_duration();
                let mut object = json!({"apiVersion": "a.io/v1", "kind": "A", "metadata": {"name": "a"}, "text": text});
                object["nanoseconds"] = json!(ours.as_ref().map_or(0, SignedDuration::as_nanos));
                match validator.validate(object) {
                    Ok(_) => assert!(ours.is_ok(), "{text}"),
                    Err(errors) => {
                        let is_refused = errors.to_string().contains("is not a duration");
                        assert!(is_refused && ours.is_err(), "{text}: {errors}");
                    }
                }
            }
        }
    }
}
