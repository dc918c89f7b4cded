package dev.firedraft.testing;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;

/** A model that uses roles, a life cycle, unique values and copies in elements. */
public final class Kitchen {
    public static final PathTemplate SHOPS = PathTemplate.parse("shops/{shopId}");
    public static final PathTemplate STAFF = PathTemplate.parse("shops/{shopId}/staff/{userId}");
    public static final PathTemplate DISHES = PathTemplate.parse("shops/{shopId}/dishes/{dishId}");
    public static final PathTemplate ORDERS = PathTemplate.parse("orders/{orderId}");
    public static final String TEXT = """
'variables': {'open': 0.1},
'roles': {'manager': {'document': 'shops/{shopId}/staff/$uid', 'field': 'rank', 'in': ['boss', 'lead']}, 'buyer': {'owner': 'buyerId'}},
'collections': [
{'path': 'shops/{shopId}', 'fields': [{'name': 'slug', 'type': 'string', 'size': {'typical': 9, 'min': 2, 'limit': 30}, 'unique': true}], 'access': {'read': 'anyone'}},
{'path': 'shops/{shopId}/staff/{userId}', 'id': 'uid', 'fields': [{'name': 'rank', 'type': 'string', 'enum': ['boss', 'lead', 'cook']}], 'access': {'read': {'role': 'manager'}}},
{'path': 'shops/{shopId}/dishes/{dishId}', 'fields': [{'name': 'cents', 'type': 'integer', 'minimum': 1}], 'access': {'read': {'role': 'manager'}, 'write': {'role': 'manager'}}},
{'path': 'orders/{orderId}', 'fields': [
 {'name': 'shop', 'type': 'string', 'references': 'shops/{shopId}'},
 {'name': 'buyerId', 'type': 'string'},
 {'name': 'takenBy', 'type': 'string', 'format': 'uid', 'optional': true},
 {'name': 'why', 'type': 'string', 'size': {'limit': 50}, 'optional': true},
 {'name': 'lines', 'type': 'array', 'length': {'typical': 2, 'limit': 3}, 'items': {'type': 'map', 'fields': [
  {'name': 'dish', 'type': 'string', 'references': 'shops/{shopId}/dishes/{dishId}'},
  {'name': 'paid', 'type': 'integer', 'copyOf': {'via': 'dish', 'field': 'cents'}}]}},
 {'name': 'state', 'type': 'string', 'enum': ['new', 'taken', 'off'], 'shares': {'new': 'open'}, 'start': ['new'], 'transitions': [
  {'from': 'new', 'to': 'taken', 'by': {'role': 'manager', 'with': {'shopId': 'shop'}, 'sets': {'takenBy': '$uid'}}},
  {'from': 'new', 'to': 'off', 'by': {'role': 'buyer'}, 'fields': ['why']}]}],
 'access': {'create': {'role': 'buyer'}, 'get': [{'role': 'buyer'}, {'claim': 'shop', 'sameAs': 'shop'}]}}],
'patterns': [
{'name': 'Menu', 'actor': {'role': 'manager'}, 'steps': [{'query': 'shops/{shopId}/dishes', 'limit': 9}]},
{'name': 'Shops', 'steps': [{'query': 'shops', 'limit': 9}]},
{'name': 'Take', 'actor': {'role': 'manager'}, 'steps': [{'update': 'orders/{orderId}', 'values': {'state': 'taken', 'takenBy': '$uid'}}]}]""";

    private Kitchen() {}

    public static Model model() {
        return Models.of(TEXT);
    }
    /** With a word changed wherever the text has it. */
    public static Model with(String word, String other) {
        return Models.of(TEXT.replaceAll("\\b" + word + "\\b", other));
    }
}
