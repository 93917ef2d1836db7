sconce_module(renderer_gl renderer_gl USES formats world scene LIBRARIES glad sconce_shaders meshoptimizer::meshoptimizer)
