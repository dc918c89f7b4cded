package dev.firedraft.ui.inspector;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;

/** A model with roles that are looked up, visits at the root that name their clinic by a field, and a list of lines. */
public final class Clinic {
    static final PathTemplate USERS = PathTemplate.parse("users/{userId}");
    static final PathTemplate VISITS = PathTemplate.parse("visits/{visitId}");
    public static final Model MODEL = Models.of("""
            'roles': {'vet': {'document': 'clinics/{clinicId}/staff/$uid', 'field': 'job', 'equals': 'vet'}},
            'collections': [
              {'path': 'users/{userId}', 'id': 'uid', 'fields': [
                {'name': 'handle', 'type': 'string'}, {'name': 'tags', 'type': 'array'}, {'name': 'clinicId', 'type': 'string'}]},
              {'path': 'clinics/{clinicId}', 'fields': [{'name': 'open', 'type': 'boolean'}, {'name': 'friends', 'type': 'array'}]},
              {'path': 'clinics/{clinicId}/staff/{userId}', 'id': 'uid', 'fields': [
                {'name': 'job', 'type': 'string', 'enum': ['vet', 'nurse']}, {'name': 'mentors', 'type': 'array'}]},
              {'path': 'drugs/{drugId}', 'fields': [{'name': 'cents', 'type': 'integer'}, {'name': 'makers', 'type': 'array'}]},
              {'path': 'visits/{visitId}', 'fields': [
                {'name': 'note', 'type': 'string'},
                {'name': 'place', 'type': 'string', 'references': 'clinics/{clinicId}'},
                {'name': 'keeper', 'type': 'string', 'references': 'users/{userId}'},
                {'name': 'seenBy', 'type': 'string', 'optional': true, 'references': 'users/{userId}'},
                {'name': 'state', 'type': 'string', 'enum': ['booked', 'seen', 'paid']},
                {'name': 'weight', 'type': 'integer'},
                {'name': 'at', 'type': 'timestamp'},
                {'name': 'guests', 'type': 'array'},
                {'name': 'lines', 'type': 'array', 'length': {'limit': 3}, 'items': {'type': 'map', 'fields': [
                  {'name': 'drug', 'type': 'string', 'references': 'drugs/{drugId}'}, {'name': 'cents', 'type': 'integer'}]}}]}],
            'patterns': [{'name': 'See', 'steps': [{'get': 'visits/{visitId}'}]}]
            """);

    private Clinic() {}
}
