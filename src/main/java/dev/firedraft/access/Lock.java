package dev.firedraft.access;

/** Why no client may change a field once its document exists. */
public enum Lock {
    SERVER_ONLY("only servers write it"),
    IMMUTABLE("it is immutable"),
    OWNER("a grant tests it as an owner"),
    SNAPSHOT("it is a snapshot copy"),
    SYNCED_COPY("a trigger keeps this copy"),
    SERVER_COUNTER("a server keeps this counter"),
    LOOKUP("a grant finds a document by it"),
    COMPARED("a grant compares it by sameAs"),
    UNMOVED("no client's pattern moves this counter"),
    ID_PART("the document's id is made of it"),
    COUNTED("a client-kept counter or sum depends on it; keep that by trigger to let it change");

    private final String words;

    Lock(String words) {
        this.words = words;
    }

    /** Whether a client cannot give the field a value of its choice in a new document either. */
    public boolean isServers() {
        return this == SERVER_ONLY || this == SERVER_COUNTER;
    }

    public String words() {
        return words;
    }
}
