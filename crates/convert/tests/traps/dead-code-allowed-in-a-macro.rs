macro_rules! die {
    () => {
        #[allow(unreachable_code)]
        {
            std::process::exit(3);
            ();
        }
    };
}
fn f(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let mut v: Vec<u32> = vec![n];
    let first = &v[0];
    println!("{first}");
    v.clear();
    let r = f(n - 1);
    if r > 99 {
        die!();
        return *first;
    }
    r + 1
}
fn main() {
    println!("{}", f(3))
}
