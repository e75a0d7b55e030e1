//! Compiles structured statements to jump-based instructions.

enum Stmt {
    Call(&'static str),
    If(Vec<Stmt>, Vec<Stmt>),
    While(Vec<Stmt>),
}

#[derive(Default)]
struct Compiler {
    code: Vec<String>,
}

impl Compiler {
    fn emit(&mut self, op: &str) -> usize {
        self.code.push(op.to_string());
        self.code.len() - 1
    }

    fn patch(&mut self, at: usize) {
        self.code[at] = format!("{} {}", self.code[at], self.code.len());
    }

    fn block(&mut self, body: &[Stmt]) {
        self.block_or_statement(BlockOrStatementCall::Block(body))
    }

    #[allow(dead_code)] // Only the loop ran it, and that now has its code.
    fn statement(&mut self, stmt: &Stmt) {
        self.block_or_statement(BlockOrStatementCall::Statement(stmt))
    }

    /// Runs `block` or `statement` in one loop, so that calls between them use no stack.
    fn block_or_statement(&mut self, first_call: BlockOrStatementCall<&[Stmt], &Stmt>) {
        /// A call that waits for the result of another.
        enum Waiting<BodyIter, Otherwise> {
            BlockForStatement { body_iter: BodyIter },
            StatementForFirstBlockOfIf { otherwise: Otherwise, skip: usize },
            StatementForSecondBlockOfIf { end: usize },
            StatementForBlockOfWhile { top: usize },
        }
        let mut waiting = Vec::new();
        let mut call = first_call;
        'call: loop {
            match call {
                BlockOrStatementCall::Block(body) => {
                    let mut body_iter = body.iter();
                    if let Some(stmt) = body_iter.next() {
                        waiting.push(Waiting::BlockForStatement { body_iter });
                        call = BlockOrStatementCall::Statement(stmt);
                        continue 'call;
                    }
                }
                BlockOrStatementCall::Statement(stmt) => match stmt {
                    Stmt::Call(name) => {
                        self.code.push(format!("call {name}"));
                    }
                    Stmt::If(then, otherwise) => {
                        let skip = self.emit("jz");
                        waiting.push(Waiting::StatementForFirstBlockOfIf { otherwise, skip });
                        call = BlockOrStatementCall::Block(then);
                        continue 'call;
                    }
                    Stmt::While(body) => {
                        let top = self.emit("jz");
                        waiting.push(Waiting::StatementForBlockOfWhile { top });
                        call = BlockOrStatementCall::Block(body);
                        continue 'call;
                    }
                },
            }
            while let Some(caller) = waiting.pop() {
                match caller {
                    Waiting::BlockForStatement { mut body_iter } => {
                        if let Some(stmt) = body_iter.next() {
                            waiting.push(Waiting::BlockForStatement { body_iter });
                            call = BlockOrStatementCall::Statement(stmt);
                            continue 'call;
                        }
                    }
                    Waiting::StatementForFirstBlockOfIf { otherwise, skip } => {
                        let end = self.emit("jmp");
                        self.patch(skip);
                        waiting.push(Waiting::StatementForSecondBlockOfIf { end });
                        call = BlockOrStatementCall::Block(otherwise);
                        continue 'call;
                    }
                    Waiting::StatementForSecondBlockOfIf { end } => {
                        self.patch(end);
                    }
                    Waiting::StatementForBlockOfWhile { top } => {
                        self.emit(&format!("jmp {top}"));
                        self.patch(top);
                    }
                }
            }
            return;
        }
    }
}

/// A call of `block` or `statement`.
enum BlockOrStatementCall<Body, Stmt> {
    Block(Body),
    Statement(Stmt),
}

fn main() {
    use Stmt::*;
    let mut compiler = Compiler::default();
    if std::env::args().nth(1).as_deref() == Some("deep") {
        let program = (0..200_000).fold(vec![], |body, _| vec![While(body)]);
        compiler.block(&program);
        println!("{} ops, {}", compiler.code.len(), compiler.code[0]);
        std::mem::forget(program);
        return;
    }
    let branch = If(vec![Call("a"), While(vec![])], vec![Call("b")]);
    compiler.block(&[While(vec![branch, Call("c")]), If(vec![], vec![])]);
    for (at, op) in compiler.code.iter().enumerate() {
        println!("{at:2} {op}");
    }
}
