//! Which of the features that a user names belong to one package. Cargo fails on any other.

use serde_json::Value;

#[derive(Clone)]
pub(super) struct Features {
    package: String,
    own: Vec<String>,
    dependencies: Vec<String>,
}

impl Features {
    /// `package` is as `cargo metadata` describes it.
    pub(super) fn of(package: &Value) -> Self {
        let own = package["features"].as_object().into_iter().flat_map(|table| table.keys());
        let dependencies = package["dependencies"].as_array().into_iter().flatten();
        let name =
            |json: &Value| json["rename"].as_str().or(json["name"].as_str()).map(str::to_owned);
        Self {
            package: name(package).unwrap_or_default(),
            own: own.cloned().collect(),
            dependencies: dependencies.filter_map(name).collect(),
        }
    }

    /// `feature` as Cargo takes it for this package, if it does.
    pub(super) fn spelled<'a>(&self, feature: &'a str) -> Option<&'a str> {
        let (owner, name) = feature.split_once('/').unwrap_or((&self.package, feature));
        if owner == self.package {
            return self.own.iter().any(|own| own == name).then_some(name);
        }
        let owner = owner.trim_end_matches('?');
        self.dependencies.iter().any(|dependency| dependency == owner).then_some(feature)
    }
}
