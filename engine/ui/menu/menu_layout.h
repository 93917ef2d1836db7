/* Where the parts of the page on top lie, for drawing and for the pointer alike. */
#pragma once

#include "engine/ui/menu/menu.h"

/* In units. */
enum { TEXT_STRIDE = 10, LARGE_ROW_HEIGHT = 20, ROW_INSET = 4, PICTURE_WIDTH = 96, PICTURE_HEIGHT = 54 };

typedef struct {
    Canvas window, page; /* all areas are on `page` */
    Area search, list, scrollbar, help, picture, hints, back;
    float row_height;
    int visible_rows;
    float value_left; /* on a PAGE_SETTINGS */
} MenuLayout;

/* For a page that draws itself: a list's backing, its scroll bar, and its line of hints. */
void menu_draw_panel(const Canvas *canvas, Area area);
void menu_draw_scrollbar(const Canvas *canvas, Area bar, int first, int visible, int count);
void menu_draw_hints(const Menu *menu, const MenuLayout *layout, const Canvas *page, const Row *row);
/* Fills the frame with the middle of a picture file on disk. With NULL, or a bad file, the frame is blank. */
void menu_draw_disk_picture(Menu *menu, const Canvas *canvas, Area frame, const char *path);

/* `list` may be NULL when nothing is to be drawn. */
MenuLayout menu_layout(const Menu *menu, DrawList *list);
/* `place` counts from the first row in view. */
Area menu_layout_row(const MenuLayout *layout, int place);
Area menu_layout_slider(const MenuLayout *layout, int place);
