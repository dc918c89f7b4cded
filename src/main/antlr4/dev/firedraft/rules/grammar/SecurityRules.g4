// The language of firestore.rules, versions 1 and 2.
grammar SecurityRules;

@lexer::members {
// A slash divides after an operand, and starts a segment of a path anywhere else. The bracket that closes "$(" ends
// no operand, so each open bracket is remembered with whether it is one of those.
private final java.util.Deque<Boolean> bindings = new java.util.ArrayDeque<>();
private boolean afterOperand;

@Override
public void emit(Token token) {
    super.emit(token);
    int type = token.getType();
    if (type == OPEN || type == BINDING) {
        bindings.push(type == BINDING);
    }
    afterOperand = type == CLOSE
            ? !Boolean.TRUE.equals(bindings.poll())
            : type == NAME || type == NUMBER || type == CLOSE_LIST;
}
}

file       : version? function* SERVICE service+=NAME ('.' service+=NAME)* body function* EOF ;
members    : (function | match | allow)* EOF ;
condition  : expression EOF ;
version    : VERSION '=' STRING ';'? ;
body       : '{' (function | match | allow)* '}' ;
match      : MATCH segments+=(SEGMENT | WILDCARD)+ body ;
allow      : ALLOW NAME (',' NAME)* (':' IF expression)? ';'? ;
function   : FUNCTION name '(' (parameters+=name (',' parameters+=name)* ','?)? ')'
             '{' let* RETURN expression ';'? '}' ;
let        : LET name '=' expression ';' ;

// In order of precedence. As on the emulator, "in" and "is" bind less tightly than "==".
expression : expression '.' word arguments?                                   # member
           | expression '[' expression (':' expression)? ']'                  # index
           | operator=('!' | '-') expression                                  # unary
           | expression operator=('*' | '/' | '%') expression                 # binary
           | expression operator=('+' | '-') expression                       # binary
           | expression operator=('<' | '<=' | '>' | '>=') expression         # binary
           | expression operator=('==' | '!=') expression                     # binary
           | expression operator=IN expression                                # binary
           | expression IS NAME                                               # typeTest
           | expression operator='&&' expression                              # binary
           | expression operator='||' expression                              # binary
           | <assoc=right> expression '?' expression ':' expression           # choice
           | '(' expression ')'                                               # bracketed
           | '[' elements? ']'                                                # list
           | '{' (entry (',' entry)* ','?)? '}'                               # map
           | segment+                                                         # path
           | name arguments?                                                  # named
           | (STRING | BYTES | NUMBER)                                        # literal
           ;
arguments  : '(' elements? ')' ;
elements   : expression (',' expression)* ','? ;
entry      : expression ':' expression ;
segment    : SEGMENT | BINDING expression ')' ;
name       : NAME | SERVICE | VERSION ;
word       : name | ALLOW | FUNCTION | IF | IN | IS | LET | MATCH | RETURN ;

ALLOW      : 'allow' ;
FUNCTION   : 'function' ;
IF         : 'if' ;
IN         : 'in' ;
IS         : 'is' ;
LET        : 'let' ;
MATCH      : 'match' ;
RETURN     : 'return' ;
SERVICE    : 'service' ;
VERSION    : 'rules_version' ;
OPEN       : '(' ;
CLOSE      : ')' ;
CLOSE_LIST : ']' ;
DOT        : '.' ;

COMMENT    : ('//' ~[\r\n]* | '/*' .*? '*/') -> skip ;
SPACE      : [ \t\r\n\f\uFEFF]+ -> skip ;
WILDCARD   : '/{' [ \t]* NAME [ \t]* ('=' [ \t]* '*' '*'? [ \t]*)? '}' ;
BINDING    : '/$(' ;
SEGMENT    : '/' (ID (ID | '*')* | '(' NAME ')') {!afterOperand}? ;
BYTES      : [bB] STRING ;
STRING     : '\'' (~['\\\r\n] | '\\' .)* '\'' | '"' (~["\\\r\n] | '\\' .)* '"' ;
NUMBER     : [0-9]+ ('.' [0-9]+)? ;
NAME       : [A-Za-z_] [A-Za-z0-9_]* ;
// Left for the parser to refuse, which knows what belongs there. An unclosed comment takes the rest of the text.
UNCLOSED   : '/*' (~'*' | '*'+ ~[*/])* '*'* EOF ;
STRAY      : . ;

fragment ID : [A-Za-z0-9_.~%@+&-] ;
