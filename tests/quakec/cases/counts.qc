// As Copper does, the game counts its players in a global that is not saved, and notices a load by losing another.
#define COUNTS_PLAYERS
nosave float players_here, has_connected;

void() count_player = {
    local float one;
    one = 0;
    one += 1;
    players_here += one;
    has_connected = 1;
};
