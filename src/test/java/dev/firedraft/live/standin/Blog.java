package dev.firedraft.live.standin;

import dev.firedraft.review.Review;
import dev.firedraft.testing.Models;
import java.util.List;

/** A model that needs two composite indexes, an exemption, an index across a group and a TTL policy. */
public final class Blog {
    public static final String MEMBERS = """
    'collections': [
      {'path': 'posts/{postId}', 'count': 1000, 'access': {'read': 'signedIn'}, 'fields': [
        {'name': 'author', 'type': 'string', 'size': 20},
        {'name': 'tags', 'type': 'array', 'items': {'type': 'string', 'size': 8}, 'length': 3},
        {'name': 'at', 'type': 'timestamp'},
        {'name': 'body', 'type': 'string', 'size': 900, 'indexed': false}]},
      {'path': 'posts/{postId}/notes/{noteId}', 'count': 3, 'access': {'read': 'signedIn'}, 'fields': [
        {'name': 'by', 'type': 'string', 'size': 20},
        {'name': 'until', 'type': 'timestamp', 'ttl': true, 'indexed': false}]}],
    'patterns': [
      {'name': 'By author', 'perDay': 10, 'steps': [
        {'query': 'posts', 'where': [['author', '==', '$a']], 'orderBy': [['at', 'desc']], 'limit': 5}]},
      {'name': 'By tag', 'perDay': 10, 'steps': [
        {'query': 'posts', 'where': [['tags', 'array-contains', '$t']], 'orderBy': [['at', 'asc']], 'limit': 5}]},
      {'name': 'Notes', 'perDay': 10, 'steps': [{'queryGroup': 'notes', 'where': [['by', '==', '$b']], 'limit': 5}]}]
    """;

    /** What a Standard database holds once the model is deployed and built. */
    public static final List<String> DEPLOYED = List.of(
            "posts: author ASCENDING, at DESCENDING, __name__ DESCENDING READY",
            "posts: tags CONTAINS, at ASCENDING, __name__ ASCENDING READY",
            "notes.by [COLLECTION ASCENDING, COLLECTION CONTAINS, COLLECTION DESCENDING, COLLECTION_GROUP ASCENDING]",
            "notes.until []",
            "notes.until TTL ACTIVE",
            "posts.body []");

    public static final String HAND_WRITTEN = """
    rules_version = '2';
    service cloud.firestore {
      match /databases/{database}/documents {
        match /{document=**} { allow read: if false; }
      }
    }
    """;

    private Blog() {}

    public static String rules(String members) {
        return Review.of(Models.of(members), "").rules().text();
    }
}
