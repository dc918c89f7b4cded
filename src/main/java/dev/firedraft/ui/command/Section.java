package dev.firedraft.ui.command;

/** A group of menu items between two separators, in the menu bar's order. A menu without commands is left out. */
public enum Section {
    OPEN("File"),
    SAVE("File"),
    IMPORT("File"),
    PICTURES("File"),
    SETTINGS("File"),
    LEAVE("File"),
    HISTORY("Edit"),
    CLIPBOARD("Edit"),
    SELECTION("Edit"),
    GO("View"),
    TABS("View"),
    BOTTOM_TABS("View"),
    PANELS("View"),
    CAMERA("View"),
    LOOK("View"),
    ADD("Model"),
    ARRANGE("Model"),
    DESIGN("Model"),
    VERIFY("Project"),
    EXPORT("Project"),
    DEPLOY("Project"),
    LEARN("Learn"),
    HELP("Help");

    private final String menu;

    Section(String menu) {
        this.menu = menu;
    }

    public String menu() {
        return menu;
    }
}
