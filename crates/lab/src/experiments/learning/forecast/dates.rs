//! The dates of a series, and those that follow its end.

use super::*;
use chrono::{Datelike, Months, NaiveDate, NaiveDateTime, TimeDelta, Timelike, Weekday};

/// What a date that stops early is completed with.
const TEMPLATE: &str = "0000-01-01T00:00:00";
/// Where a date may stop: after the year, the month, the day, the minute or the second.
const LENGTHS: [usize; 5] = [4, 7, 10, 16, 19];

pub struct Dates {
    /// One for each value, then [`MAX_HORIZON`] more.
    moments: Vec<NaiveDateTime>,
    /// The letters of the most precise date that was given. All are written alike.
    pub length: usize,
}

/// The usual way from one date to the next.
#[derive(Clone, Copy)]
enum Interval {
    Months {
        count: u32,
        at_month_end: bool,
    },
    /// A day, leaving out Saturdays and Sundays.
    Weekday,
    Fixed(TimeDelta),
}

impl Dates {
    /// Reads the datum `dates`, for so many values.
    pub fn read(given: &Value, count: usize) -> Result<Self> {
        if given.count() != Some(count) {
            return Err(Error::invalid("dates", given, &format!("a list of {count}, one for each value")));
        }
        let mut moments: Vec<NaiveDateTime> = vec![];
        let mut length = 0;
        for (index, date) in given.items("dates")?.enumerate() {
            let refusal = |allowed: &str| Error::invalid(&format!("dates[{index}]"), &date, allowed);
            let text = if let Value::Text(text) = &date { text.as_str() } else { "" };
            let Some(moment) = parsed(text) else {
                return Err(refusal(r#"a date such as "1958", "1958-03", "1958-03-29" or "1958-03-29T14:00:00""#));
            };
            if moments.last().is_some_and(|&last| moment < last) {
                return Err(refusal(&format!("{} or later, since the oldest comes first", given.item(index - 1))));
            }
            moments.push(moment);
            length = length.max(text.len());
        }
        let Some(interval) = Interval::of(&moments) else {
            return Err(Error::Refused("The dates are all the same, so they put the values in no order.".into()));
        };
        let last = moments[count - 1];
        for ahead in 1..=MAX_HORIZON {
            let next = interval.next(last, moments[moments.len() - 1], ahead as u32);
            moments.push(next.ok_or_else(|| Error::Refused("The dates are too far apart to be continued.".into()))?);
        }
        Ok(Self { moments, length })
    }

    pub fn text(&self, time: usize) -> String {
        let mut text = written(self.moments[time]);
        // Counted from the end, since a year far ahead may have five digits.
        text.truncate(text.len() - (TEMPLATE.len() - self.length));
        text
    }

    /// Since 1970, as an axis of dates counts.
    pub fn milliseconds(&self, time: usize) -> f64 {
        self.moments[time].and_utc().timestamp_millis() as f64
    }
}

fn written(moment: NaiveDateTime) -> String {
    let day = format!("{:04}-{:02}-{:02}", moment.year(), moment.month(), moment.day());
    format!("{day}T{:02}:{:02}:{:02}", moment.hour(), moment.minute(), moment.second())
}

/// By hand, because the library's parser takes no date that stops at the year or the month.
fn parsed(text: &str) -> Option<NaiveDateTime> {
    if !LENGTHS.contains(&text.len()) {
        return None;
    }
    let whole = format!("{text}{}", &TEMPLATE[text.len()..]);
    let fields: Vec<u32> = whole.split(['-', 'T', ':']).map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let [year, month, day, hour, minute, second] = fields.try_into().ok()?;
    let moment = NaiveDate::from_ymd_opt(year as i32, month, day)?.and_hms_opt(hour, minute, second)?;
    (written(moment) == whole).then_some(moment)
}

fn is_weekend(moment: NaiveDateTime) -> bool {
    matches!(moment.weekday(), Weekday::Sat | Weekday::Sun)
}

/// The lower of the two middle ones, so that gaps in a series do not count.
fn median<Item: Ord + Copy>(mut items: Vec<Item>) -> Option<Item> {
    let middle = items.len().checked_sub(1)? / 2;
    Some(*items.select_nth_unstable(middle).1)
}

impl Interval {
    /// There is none if the dates are all the same.
    fn of(moments: &[NaiveDateTime]) -> Option<Self> {
        let pairs = || moments.windows(2).filter(|pair| pair[0] < pair[1]);
        let gap = median(pairs().map(|pair| pair[1] - pair[0]).collect())?;
        let month = |moment: NaiveDateTime| 12 * moment.year() as u32 + moment.month0();
        let months = Vec::from_iter(pairs().map(|pair| month(pair[1]) - month(pair[0])));
        // Dates that lie, say, exactly 60 days apart also fall in different months.
        let drifts = pairs().all(|pair| pair[1] - pair[0] == gap) && pairs().any(|pair| pair[0].day() != pair[1].day());
        if !months.contains(&0) && !drifts {
            let at_month_end = moments.iter().all(|moment| moment.day() == u32::from(moment.num_days_in_month()));
            return Some(Self::Months { count: median(months)?, at_month_end });
        }
        if gap == TimeDelta::days(1) && !moments.iter().any(|&moment| is_weekend(moment)) {
            return Some(Self::Weekday);
        }
        Some(Self::Fixed(gap))
    }

    /// The date that lies `ahead` intervals after the `last` of a series, and one after `previous`.
    fn next(self, last: NaiveDateTime, previous: NaiveDateTime, ahead: u32) -> Option<NaiveDateTime> {
        match self {
            // Counting from the last date keeps its day through a short February.
            Self::Months { count, at_month_end } => {
                let moment = last.checked_add_months(Months::new(count * ahead))?;
                if at_month_end { moment.with_day(moment.num_days_in_month().into()) } else { Some(moment) }
            }
            Self::Weekday => (1..=3).map(|days| previous + TimeDelta::days(days)).find(|&day| !is_weekend(day)),
            Self::Fixed(gap) => previous.checked_add_signed(gap),
        }
    }
}
