//! What is known of a tag.

use std::collections::BTreeSet;

/// The listed values, or all others. The default is the empty set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags {
    is_inverted: bool,
    values: BTreeSet<i128>,
}

impl Tags {
    pub fn all() -> Tags {
        Tags::default().inverse()
    }

    pub fn only(values: impl IntoIterator<Item = i128>) -> Tags {
        Tags { is_inverted: false, values: values.into_iter().collect() }
    }

    pub fn is_empty(&self) -> bool {
        !self.is_inverted && self.values.is_empty()
    }

    /// Whether it lists its values, and each passes the test.
    pub fn each(&self, test: impl Fn(i128) -> bool) -> bool {
        !self.is_inverted && self.values.iter().copied().all(test)
    }

    pub fn inverse(&self) -> Tags {
        Tags { is_inverted: !self.is_inverted, values: self.values.clone() }
    }

    pub fn intersection(&self, other: &Tags) -> Tags {
        let values = match (self.is_inverted, other.is_inverted) {
            (false, false) => &self.values & &other.values,
            (false, true) => &self.values - &other.values,
            (true, false) => &other.values - &self.values,
            (true, true) => &self.values | &other.values,
        };
        Tags { is_inverted: self.is_inverted && other.is_inverted, values }
    }

    pub fn union(&self, other: &Tags) -> Tags {
        self.inverse().intersection(&other.inverse()).inverse()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    pub tags: Tags,
    /// The tag is the argument at this position.
    pub param: Option<usize>,
    /// The object has just been made, and no other code has seen it or its union.
    pub is_new: bool,
}

impl Known {
    pub fn of(tags: Tags) -> Known {
        Known { tags, param: None, is_new: false }
    }

    /// What holds of a value that is either. Null has no tags at all.
    pub fn merge(&self, other: &Known) -> Known {
        let is_null = |known: &Known| known.tags.is_empty() && known.param.is_none();
        match (is_null(self), is_null(other)) {
            (true, _) => other.clone(),
            (_, true) => self.clone(),
            _ => Known {
                tags: self.tags.union(&other.tags),
                param: self.param.filter(|_| self.param == other.param),
                is_new: self.is_new && other.is_new,
            },
        }
    }
}
