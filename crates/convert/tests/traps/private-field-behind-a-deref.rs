//! `value` is the field of the inner struct.

struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    vec![G(n * 10), G(n * 10 + 1), G(n * 10 + 2)]
}
mod store {
    pub(crate) struct Inner {
        pub(crate) value: Option<super::G>,
    }
    pub(crate) struct Slot {
        value: Option<u32>,
        inner: Inner,
    }
    impl std::ops::Deref for Slot {
        type Target = Inner;
        fn deref(&self) -> &Inner {
            &self.inner
        }
    }
    impl std::ops::DerefMut for Slot {
        fn deref_mut(&mut self) -> &mut Inner {
            &mut self.inner
        }
    }
    pub(crate) fn slot(n: u32) -> Slot {
        Slot { value: None, inner: Inner { value: Some(super::G(n)) } }
    }
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let mut slot: store::Slot = store::slot(n);
    let held = slot.value.take();
    println!("in {}", held.is_some());
    walk(n - 1) + 1
}
fn main() {
    println!("{:?}", walk(4));
}
