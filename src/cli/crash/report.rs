//! Reads what Go prints when a program crashes.

const BOUNDS_ERRORS: [&str; 3] =
    ["index out of range", "slice bounds out of range", "cannot convert slice with length"];

pub(super) struct Report<'t> {
    pub cause: &'t str,
    /// Those of the goroutine that crashed, the innermost first.
    pub frames: Vec<Frame<'t>>,
}

pub(super) struct Frame<'t> {
    function: &'t str,
    pub file: &'t str,
    pub line: u32,
}

impl<'t> Report<'t> {
    /// `None` unless an access out of bounds is the cause.
    pub fn parse(text: &'t str) -> Option<Report<'t>> {
        let (head, goroutines) = text.split_once("\ngoroutine ")?;
        let lines = Vec::from_iter(goroutines.lines().take_while(|line| !line.is_empty()));
        let calls = lines.windows(2).take_while(|pair| !pair[0].starts_with("created by "));
        let frames = Vec::from_iter(calls.filter_map(|pair| Frame::parse(pair[0], pair[1])));
        // Go prints "unexpected fault address" before it starts to copy its report.
        let is_fault = matches!(&*frames, [first, second, ..]
            if first.function == "runtime.throw" && second.function == "runtime.sigpanic");
        let cause = if is_fault { "no memory is at that address" } else { bounds_error(head)? };
        Some(Report { cause, frames })
    }
}

fn bounds_error(head: &str) -> Option<&str> {
    let error = head.lines().find_map(|line| line.trim_start().strip_prefix("panic: runtime error: "))?;
    let error = error.split(" [recovered").next()?;
    BOUNDS_ERRORS.iter().any(|start| error.starts_with(start)).then_some(error)
}

impl<'t> Frame<'t> {
    /// As in `main.pick(0x2)` and `\tprogram/a.go:12 +0x1d`.
    fn parse(call: &'t str, place: &'t str) -> Option<Frame<'t>> {
        let (file, rest) = place.strip_prefix('\t')?.rsplit_once(':')?;
        let line = rest.split(' ').next()?.parse().ok()?;
        Some(Frame { function: call.rsplit_once('(')?.0, file, line })
    }

    pub fn is_in(&self, function: &str) -> bool {
        self.function.split('.').nth(1) == Some(function)
    }
}
