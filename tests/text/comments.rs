//! Comments and docstrings, which are prose with markup.

use expect_test::expect;

use crate::check;

#[test]
fn neighbours_carry_across_leaders() {
    let text = r"// Read from the
// the socket.
int first; // one remark
int second; // remark two
/*
 * Block text that
 * wraps around.
 */
";
    check(
        "a.c",
        text,
        expect![[r#"
        # Read from the the socket
        <first!>
        # one remark
        <second!>
        # remark two
        # Block text that wraps around
    "#]],
    );
}

#[test]
fn rustdoc() {
    let text = r"/// Returns a [`Handle`] to the [runtime](crate::rt), see `some
/// code` here.
///
/// # Examples
/// ```
/// let value = 1; // inner remark
/// ```
fn run() {}
";
    check(
        "a.rs",
        text,
        expect![[r#"
        # Returns a <Handle> to the runtime, see <some> <code> here
        # Examples
        <value!>
        # inner° remark°
        <run!>
    "#]],
    );
}

#[test]
fn javadoc() {
    let text = r"/**
 * Finds a {@link Thing} in <b>any</b> list.
 * @param name name of the thing
 * @return the thing
 * @author Some Persn
 */
";
    check(
        "a.java",
        text,
        expect![[r#"
        # Finds a <Thing> in any list
        <name>
        # name of the thing
        # the thing
    "#]],
    );
    let text = r"/**
 * @param {Array<string>} [items] items to use
 * @example
 * run(items) // inner remark
 */
";
    check(
        "a.js",
        text,
        expect![[r#"
        <Array> <string> <items>
        # items to use
        <run> <items>
        # inner° remark°
    "#]],
    );
}

#[test]
fn docstrings() {
    let text = r#"def run():
    """Run the thing, see :func:`other_func`.

    Args:
        path (str): path to use
        mode: mode of work

    Parameters
    ----------
    graph : graph
        graph to search

    >>> run()  # inner remark
    outpt
    """
"#;
    check(
        "a.py",
        text,
        expect![[r#"
        <run!>
        # Run the thing, see <other+func>
        # Args
        <path> <str>
        # path to use, mode°, mode of work
        # Parameters
        <graph>
        # graph°
        # graph to search
        <run>
        # inner° remark°
        <outpt>
    "#]],
    );
}

#[test]
fn code_and_pragmas_in_comments_are_not_prose() {
    let text = r"// reslt = compute(valu);
// NOLINTNEXTLINE(bugprone-thng)
// Written by Some Persn <a@b.org> for the 'optn' flag.
";
    check(
        "a.c",
        text,
        expect![[r#"
        <reslt> <compute> <valu>
        # Written° by° Some° Persn° … for the, optn°, flag
    "#]],
    );
}

#[test]
fn an_indented_example_ends_with_its_indentation() {
    let text = "# @example\n#   run(items)\n#\n# More text on ${ONE} and ${TWO}. TODO(smbdy): finish\n";
    check(
        "a.rb",
        text,
        expect![[r#"
        <run> <items>
        # More text on <ONE> and <TWO> <TODO> <smbdy> finish
    "#]],
    );
}

#[test]
fn a_percent_sign_marks_a_constant_outside_strings() {
    check(
        "a.c",
        "/* Returns %false on error. */\nputs(\"%sinvalid value\");\n",
        expect![[r#"
            # Returns … on error
            <puts> value
        "#]],
    );
}
