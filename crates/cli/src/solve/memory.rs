//! The `--memory` flag.

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct MemoryArg {
    /// The memory limit, such as 500M or 8G [default: 4G]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    pub(crate) memory: Option<u64>,
}

/// Units are powers of 1024, however they are spelt.
fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new()
        .with_binary()
        .parse_size(text.trim());
    (bytes.ok().filter(|&bytes| bytes > 0))
        .ok_or("expected a size above 0, such as 500M, 1.5G or 4GiB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_every_usual_spelling() {
        for text in ["1.5G", "1536m", " 1.5 GiB ", "1.5gb", "1610612736"] {
            assert_eq!(parse_bytes(text), Ok(3 << 29));
        }
        for text in ["", "G", "0", "-1G", "4X", "nan"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
