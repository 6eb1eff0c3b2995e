//! Reads a registry's refusal, as Cargo prints it, for when to try again.

use std::time::{Duration, SystemTime};

const WHEN_UNSAID: Duration = Duration::from_secs(60);
/// The longest that the public registry asks for is a day, which is better waited out in steps.
const LONGEST: Duration = Duration::from_secs(3600);

/// `None` if the refusal was for another reason.
pub(super) fn wait(said: &str, now: SystemTime) -> Option<Duration> {
    if !said.contains("status 429") && !said.contains("got 429") {
        return None;
    }
    let lowercase = said.to_ascii_lowercase();
    let asked = ["try again after ", "retry-after: "]
        .iter()
        .find_map(|lead| {
            let rest = said[lowercase.find(lead)? + lead.len()..].lines().next()?;
            if let Ok(seconds) = rest.trim().parse() {
                return Some(Duration::from_secs(seconds));
            }
            let date = httpdate::parse_http_date(rest.split_inclusive("GMT").next()?).ok()?;
            Some(date.duration_since(now).unwrap_or_default())
        });
    // A date has lost its fraction of a second.
    Some(asked.unwrap_or(WHEN_UNSAID).min(LONGEST) + Duration::from_secs(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_is_the_one_that_the_registry_names() {
        for (said, seconds) in [
            (
                "status 429: try again after Thu, 01 Jan 1970 00:10:00 GMT or write",
                Some(601),
            ),
            ("got 429\nRetry-After: 7", Some(8)),
            ("got 429\nRetry-After: 86400", Some(3601)),
            ("status 429", Some(61)),
            ("status 502\nRetry-After: 7", None),
        ] {
            assert_eq!(
                wait(said, SystemTime::UNIX_EPOCH),
                seconds.map(Duration::from_secs),
                "{said}"
            );
        }
    }
}
