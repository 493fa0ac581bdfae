//! The value of `--time`.

use std::time::Duration;

const FORM: &str = "write whole numbers with their units, as in 90s, 10m, 2h or 1h30m";

/// Days, hours, minutes and seconds, in that order.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let (mut rest, mut seconds) = (text.trim(), 0_u32);
    for (unit, length) in [('d', 86_400), ('h', 3600), ('m', 60), ('s', 1)] {
        let Some((number, after)) = rest.split_once(unit) else { continue };
        if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(FORM);
        }
        let sum = || number.parse::<u32>().ok()?.checked_mul(length)?.checked_add(seconds);
        (rest, seconds) = (after.trim_start(), sum().ok_or("that is more than a hundred years")?);
    }
    match seconds {
        _ if !rest.is_empty() || text.trim().is_empty() => Err(FORM),
        0 => Err("a campaign needs at least 1s"),
        _ => Ok(Duration::from_secs(seconds.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::parse_time;

    #[test]
    fn units_add_up() {
        for (text, seconds) in
            [("90s", 90), ("10m", 600), ("2h", 7200), ("1h30m", 5400), ("1d 1s", 86_401)]
        {
            assert_eq!(parse_time(text).unwrap().as_secs(), seconds, "{text}");
        }
    }
}
