// A line that starts with "|" is compared with QuakeSpasm-Spiked's. Where that lacks a builtin, or departs from the
// extension's text, `expect` holds Sconce to the text.

float in_sconce;

void(float holds, string what) expect = {
    if (!holds)
        error(what);
};

void(string name) extension = {
    print("|", name, "\n");
    expect(!in_sconce || checkextension(name), name);
};

void(string what, string text) show = {
    if (text)
        print("|  ", what, " = \"", text, "\"\n");
    else
        print("|  ", what, " = null\n");
};

string(float number) thousandths = { return ftos(rint(number * 1000)); };

void(string what, float number) show_number = { print("|  ", what, " = ", thousandths(number), "e-3\n"); };

void(string what, vector v) show_vector = {
    show(what, strcat(thousandths(v_x), " ", thousandths(v_y), " ", thousandths(v_z)));
};
