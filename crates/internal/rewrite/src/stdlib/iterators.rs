//! The standard iterators with their parameters, for an `impl` that must name them all.

/// By crate. `I` and `J` are iterators.
pub(crate) const ITERATORS: [(&str, &str); 3] = [
    ("core", "ops::Range<T> ops::RangeInclusive<T> ops::RangeFrom<T> slice::Iter<'a,T> slice::IterMut<'a,T>
        slice::Windows<'a,T> slice::Chunks<'a,T> slice::ChunksExact<'a,T> array::IntoIter<T,ITERATIVE_LENGTH>
        option::Iter<'a,T> option::IterMut<'a,T> option::IntoIter<T> str::Chars<'a> str::CharIndices<'a>
        str::Bytes<'a> str::Lines<'a> str::SplitWhitespace<'a> iter::Enumerate<I> iter::Rev<I>
        iter::Zip<I,J> iter::Chain<I,J> iter::Skip<I> iter::Take<I> iter::StepBy<I> iter::Copied<I>
        iter::Cloned<I> iter::Map<I,F> iter::Filter<I,F> iter::FilterMap<I,F> iter::TakeWhile<I,F>
        iter::SkipWhile<I,F> iter::Once<T>"),
    ("alloc", "vec::IntoIter<T> vec::Drain<'a,T> collections::vec_deque::Iter<'a,T>
        collections::vec_deque::IterMut<'a,T> collections::vec_deque::IntoIter<T>
        collections::btree_set::Iter<'a,T> collections::btree_set::IntoIter<T>
        collections::btree_map::Iter<'a,K,V> collections::btree_map::IterMut<'a,K,V>
        collections::btree_map::IntoIter<K,V> collections::btree_map::Keys<'a,K,V>
        collections::btree_map::Values<'a,K,V> collections::btree_map::ValuesMut<'a,K,V>"),
    ("std", "collections::hash_set::Iter<'a,T> collections::hash_set::IntoIter<T>
        collections::hash_map::Iter<'a,K,V> collections::hash_map::IterMut<'a,K,V>
        collections::hash_map::IntoIter<K,V> collections::hash_map::Keys<'a,K,V>
        collections::hash_map::Values<'a,K,V> collections::hash_map::ValuesMut<'a,K,V>"),
];
