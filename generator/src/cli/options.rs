//! The flags that shape generated code.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::terminal;
use crate::diagnostic::printable;
use crate::options::{ConfigKeys, Options};

#[derive(Debug, Args)]
pub(super) struct OptionFlags {
    #[command(flatten)]
    given: GivenOptions,

    /// Leave out every helper, except that a crate always has kube and validate
    #[arg(long, conflicts_with = "helpers")]
    pub no_helpers: bool,
}

impl OptionFlags {
    /// Changes only the options that the command line names.
    pub fn apply_to(&self, mut options: Options) -> Options {
        let updated = options.update_from_arg_matches(&self.given.0);
        updated.expect("clap has checked the values, and none is required");
        if self.no_helpers {
            options.helpers([])
        } else {
            options
        }
    }
}

/// For a command that takes either paths or a config, whose options no flag may change.
pub(super) fn require_paths(flag: Arg) -> Arg {
    if Options::FIELDS.iter().any(|(id, _)| flag.get_id() == id) {
        flag.requires("paths")
    } else {
        flag
    }
}

/// The flags of [`Options`] without clap's defaults, which would replace a config's values.
#[derive(Debug)]
struct GivenOptions(ArgMatches);

impl Args for GivenOptions {
    fn augment_args(command: Command) -> Command {
        Options::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Options::augment_args_for_update(command)
    }
}

impl FromArgMatches for GivenOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = matches.clone();
        for id in matches.ids().map(clap::Id::as_str) {
            if matches.value_source(id) == Some(ValueSource::DefaultValue) {
                let cleared = given.try_clear_id(id);
                cleared.expect("the id comes from these matches");
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

#[derive(Debug, Args)]
pub(super) struct Verbosity {
    /// List the unions, and say why a struct that resembles one of k8s-openapi's stays a generated type
    #[arg(short, long)]
    verbose: bool,
}

impl Verbosity {
    pub fn explain(&self, explanations: &[String]) {
        for line in explanations.iter().filter(|_| self.verbose) {
            terminal::eprint(format_args!("note: {}", printable(line)));
        }
    }
}
