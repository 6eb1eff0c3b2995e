//! How long a registry's rate limits take: in advance, and by its refusal as Cargo prints it.

use std::time::{Duration, SystemTime};

const DEFAULT_WAIT: Duration = Duration::from_secs(60);
/// The longest that the public registry asks for is a day, which is better waited out in steps.
const MAX_WAIT: Duration = Duration::from_secs(3600);

/// The public registry counts these apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Upload {
    NewCrate,
    NewVersion,
}

impl Upload {
    /// How many may go up at once, and how long it then takes to earn another.
    fn limit(self) -> (u32, Duration) {
        match self {
            Self::NewCrate => (5, Duration::from_secs(600)),
            Self::NewVersion => (30, Duration::from_secs(60)),
        }
    }
}

/// All the waits of the public registry, for an account that has not published lately.
pub(super) fn expected_wait(uploads: &[Upload]) -> Duration {
    let (mut now, mut refilled_at) = (Duration::ZERO, [Duration::ZERO; 2]);
    for &upload in uploads {
        let ((burst, interval), refilled) = (upload.limit(), &mut refilled_at[upload as usize]);
        now = now.max(refilled.saturating_sub(interval * (burst - 1)));
        *refilled = now.max(*refilled) + interval;
    }
    now
}

/// `None` if the refusal was for another reason.
pub(super) fn wait(stderr: &str, now: SystemTime) -> Option<Duration> {
    if !stderr.contains("status 429") && !stderr.contains("got 429") {
        return None;
    }
    let lowercase = stderr.to_ascii_lowercase();
    let asked = ["try again after ", "retry-after: "]
        .iter()
        .find_map(|lead| {
            let rest = stderr[lowercase.find(lead)? + lead.len()..]
                .lines()
                .next()?;
            if let Ok(seconds) = rest.trim().parse() {
                return Some(Duration::from_secs(seconds));
            }
            let date = httpdate::parse_http_date(rest.split_inclusive("GMT").next()?).ok()?;
            Some(date.duration_since(now).unwrap_or_default())
        });
    // A date is rounded down to a second.
    Some(asked.unwrap_or(DEFAULT_WAIT).min(MAX_WAIT) + Duration::from_secs(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sort_of_upload_has_its_own_allowance() {
        for (crates, versions, minutes) in [
            (5, 30, 0),
            (6, 0, 10),
            (0, 40, 10),
            (350, 0, 3450),
            (6, 31, 11),
        ] {
            let uploads = [
                vec![Upload::NewCrate; crates],
                vec![Upload::NewVersion; versions],
            ];
            assert_eq!(expected_wait(&uploads.concat()).as_secs(), minutes * 60);
        }
    }

    #[test]
    fn the_wait_is_the_one_that_the_registry_names() {
        for (stderr, seconds) in [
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
                wait(stderr, SystemTime::UNIX_EPOCH),
                seconds.map(Duration::from_secs),
                "{stderr}"
            );
        }
    }
}
