//! Ordinary algorithms for the same problem, to judge the net by. The net never sees their answers.

/// The sum of the chosen entries. `tasks` has one task for each person.
pub fn score(table: &[f64], tasks: &[usize]) -> f64 {
    tasks.iter().enumerate().map(|(person, task)| table[person * tasks.len() + task]).sum()
}

/// Takes the largest entry that is still free, again and again.
pub fn greedy(size: usize, table: &[f64]) -> Vec<usize> {
    let mut tasks = vec![usize::MAX; size];
    for _ in 0..size {
        let free = (0..table.len()).filter(|unit| tasks[unit / size] == usize::MAX && !tasks.contains(&(unit % size)));
        let best = free.reduce(|best, unit| if table[unit] > table[best] { unit } else { best }).unwrap_or(0);
        tasks[best / size] = best % size;
    }
    tasks
}

/// The best assignment, by dynamic programming over the sets of tasks that the first people take. It costs 2ⁿ.
pub fn optimum(size: usize, table: &[f64]) -> Vec<usize> {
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
    tasks
}

/// The scores of all n! assignments.
pub fn all_scores(size: usize, table: &[f64]) -> Vec<f64> {
    let extend = |partial: Vec<(u32, f64)>, row: &[f64]| {
        let options = |(taken, sum): (u32, f64)| {
            (0..size).filter(move |task| taken >> task & 1 == 0).map(move |task| (taken | 1 << task, sum + row[task]))
        };
        partial.into_iter().flat_map(options).collect()
    };
    table.chunks(size).fold(vec![(0, 0.0)], extend).into_iter().map(|(_, sum)| sum).collect()
}
