package dev.firedraft.verify.pattern;

/** How far a call is pursued where the data does not suit it. */
public enum Effort {
    /** Only what is likely to be allowed and to find something is tried, which rules a caller out quickly. */
    QUICK,
    /** The call is made on the data as it is, even if it is refused. */
    THOROUGH,
    /** Documents may be put in place, or taken away, so that the call goes well. */
    ARRANGING
}
