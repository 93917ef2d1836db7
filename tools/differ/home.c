/* Debian's QuakeSpasm takes the home folder from the list of users. With this preloaded it takes it from HOME. */
#include <pwd.h>
#include <stdlib.h>

struct passwd *getpwuid(uid_t uid)
{
    struct passwd *user = calloc(1, sizeof *user);
    if (user) {
        user->pw_uid = uid;
        user->pw_name = user->pw_dir = getenv("HOME");
    }
    return user;
}
