//! The macro that makes a flag, a variable, a builder method and a check of each field.

/// Declares a struct of options. For the field
///
/// ```text
/// /// The most streams open at once
/// #[arg(value_name = "N", default_value_t = 1024)]
/// max_streams: usize where is_count,
/// ```
///
/// it makes the flag `--max-streams`, the variable `WORD_LADDER_MAX_STREAMS` and the method
/// `ServerBuilder::max_streams`, all with that comment and that default. The struct's
/// `check_fields` passes the value to `is_count`, whichever of the three gave it.
///
/// The path after `at` leads from a `ServerBuilder` to the struct. The fields after `with` are
/// copied as they are written, and get none of this.
macro_rules! options {
    (
        $(#[$attribute:meta])*
        struct $options:ident at $path:tt {$(
            $(#[doc = $doc:literal])+
            $(#[arg($($arg:tt)*)])*
            $name:ident: $type:ident $(<$item:ident>)? $(where $check:ident)?,
        )*}
        with { $($other_fields:tt)* }
    ) => {
        #[derive(clap::Args, Clone, Debug)]
        $(#[$attribute])*
        pub(crate) struct $options {
            $(
                $(#[doc = $doc])+
                #[arg(long, env = variable!($name: $($item)? $type), value_parser = parser!($($item)? $type))]
                $(#[arg($($arg)*)])*
                pub(crate) $name: $type $(<$item>)?,
            )*
            $($other_fields)*
        }

        impl $options {
            /// Every option at its default, whatever the environment says.
            pub(crate) fn defaults() -> Self {
                let command = Self::command().mut_args(|arg| arg.env(None));
                let matches = command.get_matches_from(None::<&str>);
                clap::FromArgMatches::from_arg_matches(&matches).expect("no option is required")
            }

            fn command() -> clap::Command {
                let command = clap::Command::new("serve").no_binary_name(true);
                <Self as clap::Args>::augment_args(command)
            }

            fn check_fields(&self) -> Result<(), String> {
                $($(
                    self.$name.values().iter().try_for_each($check).map_err(|rule| {
                        format!("--{} {rule}", stringify!($name).replace('_', "-"))
                    })?;
                )?)*
                Ok(())
            }
        }

        impl ServerBuilder {
            $(setter!($($item)? $type; $(#[doc = $doc])+ $name at $path);)*
        }
    };
}

/// The name of an option's variable. It is in a static because clap keeps only static text.
///
/// With a type, as in `parser`, it is the name for clap to read. An empty variable counts as unset,
/// unless it is a `Safeguard`.
macro_rules! variable {
    ($name:ident: Safeguard $around:ident) => {
        variable!($name)
    };
    ($name:ident: $($type:ident)+) => {
        unless_empty(variable!($name))
    };
    ($name:ident) => {{
        static VARIABLE: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
            format!("WORD_LADDER_{}", stringify!($name).to_uppercase())
        });
        VARIABLE.as_str()
    }};
}

/// What reads the text of a flag or a variable. It goes by the first type, which is that of one
/// value. A second is the `Option` or `Vec` around it.
macro_rules! parser {
    (bool) => {
        clap::builder::BoolishValueParser::new()
    };
    (Safeguard $around:ident) => {
        SafeguardParser
    };
    (LevelFilter $around:ident) => {
        parse_level
    };
    (Size $($around:ident)?) => {
        parse_size
    };
    (Duration $($around:ident)?) => {
        humantime::parse_duration
    };
    ($type:ident $($around:ident)?) => {
        clap::value_parser!($type)
    };
}

/// An option's builder method. What it accepts goes by the first type, as in `parser`.
macro_rules! setter {
    (Address $($around:ident)?; $($rest:tt)*) => {
        setter!(<Form>(address: impl IntoAddress<Form>) => [address.into_address()]; $($rest)*);
    };
    (Safeguard $around:ident; $($rest:tt)*) => {
        setter!(PathBuf; $($rest)*);
    };
    (PathBuf $($around:ident)?; $($rest:tt)*) => {
        setter!((path: impl Into<PathBuf>) => [path.into()]; $($rest)*);
    };
    (Origin $($around:ident)?; $($rest:tt)*) => {
        setter!((origins: &str) => origins.split(',').map(Origin::from); $($rest)*);
    };
    (String $($around:ident)?; $($rest:tt)*) => {
        setter!((text: impl Into<String>) => [text.into()]; $($rest)*);
    };
    ($type:ident $($around:ident)?; $($rest:tt)*) => {
        setter!((value: $type) => [value]; $($rest)*);
    };
    (
        $(<$generic:ident>)? ($input:ident: $type:ty) => $values:expr;
        $(#[$doc:meta])+ $name:ident at ($($path:ident).+)
    ) => {
        $(#[$doc])+
        pub fn $name $(<$generic>)? (mut self, $input: $type) -> Self {
            $values.into_iter().for_each(|value| self.$($path).+.$name.give(value));
            self
        }
    };
}

/// A field of a struct of options: one value, an `Option` of one, or a `Vec` of them.
pub(super) trait Field {
    type Value;

    /// A `Vec` gains the value. Any other field is replaced by it.
    fn give(&mut self, value: Self::Value);

    fn values(&self) -> &[Self::Value];
}

impl<T> Field for Option<T> {
    type Value = T;

    fn give(&mut self, value: T) {
        *self = Some(value);
    }

    fn values(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> Field for Vec<T> {
    type Value = T;

    fn give(&mut self, value: T) {
        self.push(value);
    }

    fn values(&self) -> &[T] {
        self
    }
}

macro_rules! single_values {
    ($($type:ty),*) => {$(
        impl Field for $type {
            type Value = Self;

            fn give(&mut self, value: Self) {
                *self = value;
            }

            fn values(&self) -> &[Self] {
                std::slice::from_ref(self)
            }
        }
    )*};
}

single_values!(bool, usize, u64, String, std::time::Duration);
