//! The date of a game, as far as its record gives it.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// In the system's time zone.
pub(crate) fn local_date(time: Timestamp) -> Date {
    time.to_zoned_datetime(TimeZone::system()).date()
}

/// As the number YYYYMMDD, in which an unknown month or day is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(pub(crate) u32);

impl Day {
    /// In the system's time zone.
    pub(crate) fn of(time: Timestamp) -> Self {
        let date = local_date(time);
        Self(date.year().max(0) as u32 * 10_000 + date.month() as u32 * 100 + date.day() as u32)
    }

    /// The first date in SGF's `DT`, which may list several or go on with a time.
    pub(crate) fn first_in(text: &str) -> Option<Self> {
        [10, 9, 8, 7, 6, 4].into_iter().find_map(|length| {
            let (date, rest) = text.trim().split_at_checked(length)?;
            let is_whole = length == 4 || !rest.starts_with(|next: char| next.is_ascii_digit());
            date.parse().ok().filter(|_| is_whole)
        })
    }

    /// The last day that it may stand for.
    pub(crate) fn end(self) -> Self {
        Self(
            self.0
                + [9999, 99].into_iter().find(|span| self.0.is_multiple_of(span + 1)).unwrap_or(0),
        )
    }

    pub(crate) fn month(self) -> Self {
        Self(self.0 / 100 * 100)
    }

    pub(crate) fn year(self) -> Self {
        Self(self.0 / 10_000 * 10_000)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.trim().trim_end_matches('-').split(['-', '.', '/']);
        let (year, month, day) =
            match parts.map(str::parse::<i16>).collect::<Result<Vec<_>, _>>().as_deref() {
                Ok(&[year]) => (year, None, None),
                Ok(&[year, month]) => (year, Some(month), None),
                Ok(&[year, month, day]) => (year, Some(month), Some(day)),
                _ => (0, None, None),
            };
        let [first_month, first_day] =
            [month, day].map(|part| i8::try_from(part.unwrap_or(1)).unwrap_or(0));
        if year < 1000 || Date::new(year, first_month, first_day).is_err() {
            return Err("give a date like 2024, 2024-05 or 2024-05-17");
        }
        let [month, day] = [month, day].map(|part| part.unwrap_or(0) as u32);
        Ok(Self(year as u32 * 10_000 + month * 100 + day))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.0 / 100 % 100, self.0 % 100].into_iter().take_while(|&part| part > 0);
        f.pad(&format!(
            "{}{}",
            self.0 / 10_000,
            String::from_iter(parts.map(|part| format!("-{part:02}")))
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_may_be_partial_and_must_exist() {
        let shown = |text| Day::first_in(text).map(|day| (day.to_string(), day.end().0));
        assert_eq!(shown("2024-05-17,18"), Some(("2024-05-17".to_owned(), 20_240_517)));
        assert_eq!(shown("2024-5-17"), shown("2024-05-17"));
        assert_eq!(shown("2024/5/7 12:00"), shown("2024-05-07"));
        assert_eq!(shown("2023-02-29"), shown("2023-02"));
        assert_eq!(shown("2024.05"), Some(("2024-05".to_owned(), 20_240_599)));
        assert_eq!(shown("2024"), Some(("2024".to_owned(), 20_249_999)));
        assert!(
            ["2023-02-29", "17/05/2024", "2024-13", ""]
                .iter()
                .all(|text| text.parse::<Day>().is_err())
        );
    }
}
