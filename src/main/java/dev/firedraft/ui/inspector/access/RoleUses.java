package dev.firedraft.ui.inspector.access;

/** Where a role is named, directly or through other roles. */
final class RoleUses {
    private RoleUses() {}

    static boolean isIn(CollectionDef collection, String role, Model model) {
        List<Lifecycle> cycles = Lists.found(PlacedField.allOf(collection), placed -> placed.field().constraint(Lifecycle.class));
        List<Grant> movers = Lists.flatMap(Lists.flatMap(cycles, Lifecycle::transitions), Lifecycle.Transition::by);
        List<Grant> granted = Lists.flatMap(List.of(Operation.values()), collection.access()::of);
        return names(new Grant.Any(Lists.concat(granted, movers)), role, model);
    }

    static boolean names(Grant grant, String role, Model model) {
        Set<String> reached = new HashSet<>();
        collect(grant, model, reached);
        return reached.contains(role);
    }

    private static void collect(Grant grant, Model model, Set<String> reached) {
        for (Grant.HasRole named : Lists.ofType(grant.flatten().toList(), Grant.HasRole.class)) {
            if (reached.add(named.name())) {
                model.role(named.name()).ifPresent(role -> collect(new Grant.Any(role.grants()), model, reached));
            }
        }
    }
}
