//! Hands out the API's names. The library's own come first, and those of our additions last.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::api::Api;
use crate::api::exports::{chosen_or, enum_name, is_direct};
use crate::api::naming::is_standard_method;
use crate::api::plan::*;
use crate::go::{Package, Scope};
use crate::gotypes::GoTypes;
use crate::ir::SymbolId;
use crate::name::Name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    None,
    Object(ObjectId),
    Instance,
}

#[derive(Default)]
pub struct Accessors {
    pub get: Option<Name>,
    pub set: Option<Name>,
}

pub struct ObjectNames {
    pub name: Name,
    pub members: Vec<Accessors>,
    /// The constructor, and the method that undoes it.
    pub constructor: Option<(Name, Name)>,
}

pub struct ApiNames {
    pub objects: IndexVec<ObjectId, ObjectNames>,
    /// Exported names for the translation's types that have none.
    pub aliases: FxHashMap<Name, Name>,
    /// `None` where the translation exports the function by that name itself.
    pub functions: Vec<Option<(Receiver, Name)>>,
    pub variables: Vec<Accessors>,
    pub constants: FxHashMap<Name, Name>,
    /// Our additions, by the names that they ask for.
    pub support: FxHashMap<&'static str, Name>,
    /// The packages and declarations that the API's functions may refer to.
    pub referenced: Scope,
}

const SUPPORT: [&str; 11] = [
    "Free",
    "GoString",
    "NewInstance",
    "NewBuffer",
    "FreeBuffer",
    "NullText",
    "Errno",
    "StatusError",
    "ExitError",
    "AbortError",
    "AssertionError",
];

struct Namer<'n> {
    api: &'n Api<'n>,
    go: &'n GoTypes<'n>,
    package: Scope,
    methods: IndexVec<ObjectId, Scope>,
    instance: Scope,
}

impl ApiNames {
    pub fn new(api: &Api, go: &GoTypes) -> ApiNames {
        let (plan, own) = (&api.plan, &go.names);
        let methods = plan.objects.iter().map(|object| members_scope(object, go)).collect();
        let instance = own.instance.iter().flat_map(|instance| &instance.members).map(|&id| own.symbols[id]);
        let mut namer = Namer { api, go, package: Scope::default(), methods, instance: instance.collect() };
        let mut aliases = FxHashMap::default();
        let mut type_name = |c_name: Name, own: Option<Name>| match own {
            Some(own) if own.as_str().starts_with(char::is_uppercase) => own,
            _ => {
                let rename = api.settings.wish(c_name.as_str()).and_then(|wish| wish.rename.as_ref());
                let name =
                    namer.claim(Receiver::None, &chosen_or(rename, api.spelling.type_name(c_name.as_str())));
                aliases.extend(own.map(|own| (own, name)));
                name
            }
        };
        let object_name = |object: &Object| match object.identity {
            Identity::Record(id) => type_name(object.c_name, Some(own.records[id])),
            Identity::Word(_) => type_name(object.c_name, None),
        };
        let type_names: IndexVec<ObjectId, Name> = plan.objects.iter().map(object_name).collect();
        for &id in plan.enums.iter().filter(|&&id| go.program.is_named_enum(id)) {
            type_name(enum_name(go.program, id), Some(own.enums[id]));
        }
        // A name that the config chose is claimed before any that we choose.
        let mut functions = vec![None; plan.functions.len()];
        for is_chosen in [true, false] {
            let has_turn =
                |function: &Function| function.wish.is_some_and(|wish| wish.rename.is_some()) == is_chosen;
            for (name, function) in
                functions.iter_mut().zip(&plan.functions).filter(|(_, function)| has_turn(function))
            {
                *name = namer.function(function);
            }
        }
        let variables = plan.variables.iter().map(|variable| namer.accessors(variable, None)).collect();
        let constants = api
            .constants(go)
            .into_iter()
            .filter_map(|(c_name, own)| Some((c_name, namer.constant(c_name, own)?)));
        let constants = constants.collect();
        let objects = type_names.into_iter_enumerated().map(|(id, name)| namer.object(id, name)).collect();
        let mut support: FxHashMap<_, _> = SUPPORT
            .map(|name| (name, namer.claim(Receiver::None, &[name.into(), format!("Go{name}")])))
            .into_iter()
            .collect();
        support.insert("Close", namer.claim(Receiver::Instance, &["Close".into(), "CloseInstance".into()]));
        ApiNames {
            objects,
            aliases,
            functions,
            variables,
            constants,
            support,
            referenced: referenced(api, go),
        }
    }
}

fn referenced(api: &Api, go: &GoTypes) -> Scope {
    let names = &go.names;
    let symbols = api.surface.exports.iter().map(|export| names.symbols[export.symbol]);
    let types = names.records.iter().chain(&names.enums).chain(names.typedefs.iter().flatten()).copied();
    let accessor = names.instance.iter().map(|instance| instance.accessor);
    let packages = Package::of_api().into_iter().chain([Package::libc(), Package::unsafe_()]);
    let declarations = symbols.chain(types).chain(names.constants.iter().copied()).chain(accessor);
    declarations.chain(packages.map(|package| package.name)).collect()
}

fn members_scope(object: &Object, go: &GoTypes) -> Scope {
    let Identity::Record(id) = object.identity else { return Scope::default() };
    let members = go.layouts[id].members.iter();
    members.flat_map(|member| [member.name, member.setter, member.initialiser, member.reader]).collect()
}

impl Api<'_> {
    pub(super) fn needs_instance(&self, symbol: SymbolId) -> bool {
        self.settings.instance && !self.reach.globals(symbol).is_empty()
    }

    /// The function, and those that the API calls with it.
    pub(super) fn callees(&self, function: &Function) -> Vec<SymbolId> {
        let mut callees = vec![function.symbol];
        for marshalling in function.signature.marshallings() {
            marshalling.each(&mut |marshalling| {
                callees.extend(marshalling.free);
                if let Some(Length::Computed(id)) = marshalling.length {
                    callees.push(id);
                }
            });
        }
        callees.extend(function.describer);
        callees
    }
}

impl Namer<'_> {
    fn claim(&mut self, receiver: Receiver, names: &[String]) -> Name {
        match receiver {
            Receiver::None => self.package.claim_first(names, |name| !self.go.names.is_taken(name)),
            Receiver::Object(id) => {
                self.methods[id].claim_first(names, |name| !is_standard_method(name.as_str()))
            }
            Receiver::Instance => self.instance.claim_first(names, |name| !is_standard_method(name.as_str())),
        }
    }

    fn function(&mut self, function: &Function) -> Option<(Receiver, Name)> {
        let (spelling, c_name) = (&self.api.spelling, self.go.program.symbols[function.symbol].name.as_str());
        let may_be_method = function.wish.is_none_or(|wish| wish.method != Some(false));
        let (receiver, names) = match function.signature.params.first().map(|param| &param.marshalling.shape)
        {
            _ if self.api.callees(function).into_iter().any(|id| self.api.needs_instance(id)) => {
                (Receiver::Instance, spelling.method(c_name, ""))
            }
            Some(&Shape::Object(id)) if may_be_method => (
                Receiver::Object(id),
                spelling.method(c_name, &spelling.type_name(self.api.plan.objects[id].c_name.as_str())[0]),
            ),
            _ => (Receiver::None, spelling.global(c_name)),
        };
        let names = chosen_or(function.wish.and_then(|wish| wish.rename.as_ref()), names);
        let is_exported =
            receiver == Receiver::None && names[0] == self.go.names.symbols[function.symbol].as_str();
        (!is_exported).then(|| (receiver, self.claim(receiver, &names)))
    }

    fn constant(&mut self, c_name: Name, own: Name) -> Option<Name> {
        let wish = self.api.settings.wish(c_name.as_str());
        let names =
            chosen_or(wish.and_then(|wish| wish.rename.as_ref()), self.api.spelling.global(c_name.as_str()));
        let is_wanted = wish.is_none_or(|wish| wish.export != Some(false))
            && !own.as_str().starts_with(char::is_uppercase);
        is_wanted.then(|| self.claim(Receiver::None, &names))
    }

    fn accessors(&mut self, variable: &Variable, object: Option<ObjectId>) -> Accessors {
        let (receiver, name) = match (variable.storage, object) {
            (Storage::Global(id), _) => {
                let receiver = if self.api.needs_instance(id) { Receiver::Instance } else { Receiver::None };
                (receiver, self.api.spelling.global(&variable.name).remove(0))
            }
            (_, Some(id)) if !is_direct(variable, self.go.pointers, self.go.program) => {
                (Receiver::Object(id), self.api.spelling.field(&variable.name))
            }
            _ => return Accessors::default(),
        };
        let name = variable.rename.clone().unwrap_or(name);
        // `fmt` would take these for descriptions of the whole object.
        let is_special = receiver != Receiver::None && matches!(&*name, "String" | "Error");
        let getters = [name.clone(), format!("Get{name}"), format!("{name}Value")];
        Accessors {
            get: variable.get.as_ref().map(|_| self.claim(receiver, &getters[usize::from(is_special)..])),
            set: variable
                .set
                .as_ref()
                .map(|_| self.claim(receiver, &[format!("Set{name}"), format!("Assign{name}")])),
        }
    }

    fn object(&mut self, id: ObjectId, name: Name) -> ObjectNames {
        let object = &self.api.plan.objects[id];
        let members = object.members.iter().map(|member| self.accessors(member, Some(id))).collect();
        let is_raw = object.is_open && object.hub.is_some_and(|hub| self.go.pointers.is_raw(hub));
        let constructor = is_raw.then(|| {
            let new = self.claim(Receiver::None, &[format!("New{name}"), format!("Allocate{name}")]);
            (new, self.claim(Receiver::Object(id), &["Free".into(), "FreeMemory".into()]))
        });
        ObjectNames { name, members, constructor }
    }
}
