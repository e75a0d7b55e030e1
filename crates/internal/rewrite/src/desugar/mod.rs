//! The passes that reshape a function's tree before it is flattened, in their order.

mod captures;
mod closures;
mod drains;
mod extended_temporaries;
mod partial_moves;

use self::captures::copy_captures;
use self::closures::open_closures;
use self::drains::own_drains;
use self::extended_temporaries::name_extended_temporaries;
use self::partial_moves::avoid_partial_moves;
use crate::model::body::Body;
use crate::model::setting::Setting;
use crate::repair::{mark_accessors, may_release};

pub(crate) fn desugar(group: &mut [Body], setting: Setting) {
    let members: Vec<_> = group.iter().map(|body| body.function).collect();
    for body in group {
        body.may_release = may_release(setting, body, &members);
        mark_accessors(body, setting);
        open_closures(body, setting);
        avoid_partial_moves(body, setting.items);
        name_extended_temporaries(body, setting);
        own_drains(body, setting);
        copy_captures(body, setting);
    }
}
