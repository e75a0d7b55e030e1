//! The passes that reshape a function's tree before it is flattened, in their order.

use crate::borrows::may_release;
use crate::captures::copy_captures;
use crate::closures::open_closures;
use crate::owners::name_owners;
use crate::setting::Setting;
use crate::tree::Body;
use crate::whole::keep_whole;

pub(crate) fn prepare(group: &mut [Body], setting: Setting) {
    let members: Vec<_> = group.iter().map(|body| body.function).collect();
    for body in group {
        body.may_release = may_release(setting, body, &members);
        open_closures(body, setting);
        keep_whole(body, setting.items, setting.edition);
        name_owners(body, setting);
        copy_captures(body, setting);
    }
}
