//! Ordinary algorithms for the same problem, to judge the net by. The net never sees their answers.

use super::size_of_square;
use crate::arrays::row_major;
use crate::error::{Result, check_at_most, check_equal, check_index, check_range};
use ndarray::ArrayView2;

/// The most people for [`optimum`] and for [`all_scores`]. Each then needs some hundred megabytes.
const MAX_FOR_OPTIMUM: usize = 24;
const MAX_FOR_ALL_SCORES: usize = 10;

/// The sum of the chosen entries of a square table. `tasks` has one task for each person.
pub fn score(table: ArrayView2<f64>, tasks: &[usize]) -> Result<f64> {
    let size = size_of_square(table)?;
    check_equal("the number of chosen tasks", tasks.len(), size)?;
    for &task in tasks {
        check_index("the number of tasks that the choice is among", size, task)?;
    }
    Ok(tasks.iter().enumerate().map(|(person, &task)| table[(person, task)]).sum())
}

/// Takes the largest entry that is still free, again and again.
pub fn greedy(table: ArrayView2<f64>) -> Result<Vec<usize>> {
    let size = size_of_square(table)?;
    let table = row_major(table);
    let mut tasks = vec![usize::MAX; size];
    for _ in 0..size {
        let free = (0..table.len()).filter(|unit| tasks[unit / size] == usize::MAX && !tasks.contains(&(unit % size)));
        let best = free.reduce(|best, unit| if table[unit] > table[best] { unit } else { best }).unwrap_or(0);
        tasks[best / size] = best % size;
    }
    Ok(tasks)
}

/// The best assignment, by dynamic programming over the sets of tasks that the first people take. It costs 2ⁿ.
pub fn optimum(table: ArrayView2<f64>) -> Result<Vec<usize>> {
    let size = size_of_square(table)?;
    check_at_most("the number of people", size, MAX_FOR_OPTIMUM)?;
    let table = row_major(table);
    let mut best = vec![(0.0, 0); 1 << size];
    for taken in 1..best.len() {
        let row = &table[(taken.count_ones() as usize - 1) * size..];
        let options =
            (0..size).filter(|task| taken >> task & 1 == 1).map(|task| (best[taken ^ 1 << task].0 + row[task], task));
        best[taken] = options.reduce(|best, option| if option.0 > best.0 { option } else { best }).unwrap_or_default();
    }
    let (mut tasks, mut taken) = (vec![0; size], best.len() - 1);
    for task in tasks.iter_mut().rev() {
        *task = best[taken].1;
        taken ^= 1 << *task;
    }
    Ok(tasks)
}

/// The scores of all n! assignments.
pub fn all_scores(table: ArrayView2<f64>) -> Result<Vec<f64>> {
    let size = size_of_square(table)?;
    check_range("the number of people", size, 1..=MAX_FOR_ALL_SCORES)?;
    let table = row_major(table);
    let extend = |partial: Vec<(u32, f64)>, row: &[f64]| {
        let options = |(taken, sum): (u32, f64)| {
            (0..size).filter(move |task| taken >> task & 1 == 0).map(move |task| (taken | 1 << task, sum + row[task]))
        };
        partial.into_iter().flat_map(options).collect()
    };
    Ok(table.chunks(size).fold(vec![(0, 0.0)], extend).into_iter().map(|(_, sum)| sum).collect())
}
