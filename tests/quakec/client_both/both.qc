// A status bar that comes with a view for a richer engine.

void(string text, ...) print = #339;
void() lacking = #999;

void(float level) CSQC_Init = { print(level ? "with the view|" : "the bar alone|"); };
void() CSQC_UpdateView = { lacking(); };
void() CSQC_DrawHud = {};
